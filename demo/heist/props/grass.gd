@tool
extends Area3D
## A patch of tall grass. It hides a crouching player because the guards' surface_transmission
## lists its group. The blades are only visual.

const BLADE := preload("res://demo/heist/look/blade.tres")

const HEIGHT := 1.15
const BLADES_PER_SQUARE_METRE := 26.0

@export var size := Vector2(4.0, 3.0):
	set(value):
		size = value
		if is_node_ready():
			_grow()

# This node has no owner, so its instance data is not saved in the scene file.
var _blades: MultiMeshInstance3D

@onready var _shape: CollisionShape3D = $Shape
@onready var _soil: Node3D = $Soil


func _ready() -> void:
	_blades = MultiMeshInstance3D.new()
	_blades.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(_blades)
	_grow()


func _grow() -> void:
	(_shape.shape as BoxShape3D).size = Vector3(size.x, HEIGHT, size.y)
	_shape.position.y = HEIGHT / 2.0
	_soil.scale = Vector3(size.x, 1.0, size.y)
	var random := RandomNumberGenerator.new()
	random.seed = hash(size)
	var patch := MultiMesh.new()
	patch.transform_format = MultiMesh.TRANSFORM_3D
	patch.mesh = BLADE
	patch.instance_count = roundi(size.x * size.y * BLADES_PER_SQUARE_METRE)
	for index in patch.instance_count:
		var tall := HEIGHT * random.randf_range(0.65, 1.05)
		var turned := Basis(Vector3.UP, random.randf_range(-1.0, 1.0)).scaled(Vector3(1, tall, 1))
		var place := Vector2(random.randf() - 0.5, random.randf() - 0.5) * size
		patch.set_instance_transform(
			index, Transform3D(turned, Vector3(place.x, tall / 2, place.y))
		)
	_blades.multimesh = patch
