extends "res://tests/cones/cone_level.gd"
## A guard's cone among walls, low cover, glass, grass and a slope, as the guard begins to notice.

const Film := preload("res://tests/screenshots/support/film.gd")
const COLORS := {&"glass": Color("9fd8ff50"), &"grass": Color("4f8f5080")}


func take() -> Image:
	furnish()
	var ai := sentry()
	cone_of(ai)
	player(Vector3(-3.2, 0, -10))
	for holder: CollisionShape3D in find_children("*", "CollisionShape3D", true, false):
		_make_visible(holder)
	place(DirectionalLight3D.new()).look_at(Vector3(-1, -2, -1.5))
	place(configure(Camera3D.new(), {fov = 40.0}), Vector3(0, 22, 5)).look_at(Vector3(0, 0, -8))
	RenderingServer.render_loop_enabled = false
	await until(func(): return ai.get_detection_progress() > 0.6)
	return await Film.capture(self)


func _make_visible(holder: CollisionShape3D):
	var is_person := holder.shape is CapsuleShape3D
	var mesh: PrimitiveMesh = (
		configure(CapsuleMesh.new(), {radius = 0.3, height = 1.8})
		if is_person
		else configure(BoxMesh.new(), {size = holder.shape.size})
	)
	var color := Color("c8d0e0") if is_person else Color("4c5568")
	if not is_person and holder.shape.size.x > 100:
		color = Color("20242f")
	mesh.material = StandardMaterial3D.new()
	for group in holder.get_parent().get_groups():
		color = COLORS.get(group, color)
	mesh.material.albedo_color = color
	mesh.material.transparency = int(color.a < 1.0)
	place(configure(MeshInstance3D.new(), {mesh = mesh}), Vector3.ZERO, holder)
