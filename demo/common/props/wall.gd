@tool
extends StaticBody3D
## A box of any size that stands on its origin and blocks both walking and sight.

const USUAL := preload("res://demo/common/look/wall.tres")

@export var size := Vector3(3.0, 2.2, 0.5):
	set(value):
		size = value
		if is_node_ready():
			_fit()
## The wall's material. Empty means the default material.
@export var material: Material:
	set(value):
		material = value
		if is_node_ready():
			_fit()

@onready var _mesh: MeshInstance3D = $Mesh
@onready var _shape: CollisionShape3D = $Shape


func _ready() -> void:
	_fit()


func _fit() -> void:
	_mesh.material_override = material if material else USUAL
	(_mesh.mesh as BoxMesh).size = size
	(_shape.shape as BoxShape3D).size = size
	_mesh.position.y = size.y / 2.0
	_shape.position.y = size.y / 2.0
