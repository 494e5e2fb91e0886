extends MeshInstance3D
## A circle on the floor, or a sector around its -Z, that shows a range.

const Palette := preload("res://demo/common/look/palette.gd")

@export var radius := 1.0
@export var color := Palette.CALM
@export_range(0.0, 180.0) var half_angle_deg := 180.0


func _ready() -> void:
	var ground := get_tree().get_first_node_in_group(&"floor") as MeshInstance3D
	if ground:
		var half := ground.get_aabb().size / 2.0
		(material_override as ShaderMaterial).set_shader_parameter(&"room", Vector2(half.x, half.z))


func _process(_delta: float) -> void:
	scale = Vector3(radius, 1.0, radius).maxf(0.001)
	var material: ShaderMaterial = material_override
	material.set_shader_parameter(&"color", color)
	material.set_shader_parameter(&"half_angle", deg_to_rad(half_angle_deg))
