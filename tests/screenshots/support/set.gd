@tool
extends "res://tests/editor/support/viewing.gd"
## Plain scenery, for pictures of the editor's 3D view.

const Film := preload("res://tests/screenshots/support/film.gd")

## The render layer that the editor draws them on.
const GRID_AND_AXES := 1 << 25


func edit_on_a_floor() -> Node3D:
	block(Vector3(0, -1, 0), Vector3(200, 1, 200), Color("171a22")).name = "Floor"
	view.get_camera_3d().cull_mask &= ~GRID_AND_AXES
	return await edit("res://level.tscn")


func block(at: Vector3, size: Vector3, color := Color("4c5568")) -> MeshInstance3D:
	return _show(configure(BoxMesh.new(), {size = size}), at + Vector3.UP * size.y / 2, color, self)


## Names an actor, and gives it a body to look at.
func dress(actor: Node3D, title: String):
	actor.name = title
	var capsule: Mesh = configure(CapsuleMesh.new(), {radius = 0.3, height = 1.8})
	_show(capsule, Vector3.UP * 0.9, Color("6f7c99"), actor)


func _show(mesh: Mesh, at: Vector3, color: Color, parent: Node) -> MeshInstance3D:
	mesh.material = configure(StandardMaterial3D.new(), {albedo_color = color})
	return place(configure(MeshInstance3D.new(), {mesh = mesh}), at, parent)
