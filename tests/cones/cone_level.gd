extends "res://tests/support/people.gd"
## A level for vision cones: walls, a window, low cover, glass, grass, a platform and a slope.

const SURFACES := {&"glass": 0.6, &"grass": 0.3}


func furnish():
	ground()
	wall(Vector3(-5, 0, -7), Vector3(3, 3, 0.3)).rotate_y(0.4)
	wall(Vector3(-1, 0, -14), Vector3(1, 3, 1))
	wall(Vector3(-1.2, 0, -5), Vector3(2.4, 1.25, 0.4))
	wall(Vector3(-9, 0, -6), Vector3(1.5, 1, 1.5)).rotate_y(0.7)
	wall(Vector3(2.2, 0, -6), Vector3(2, 3, 0.05), &"glass")
	wall(Vector3(-6, 0, -13), Vector3(4, 0.6, 3))
	wall(Vector3(9, -3, -9), Vector3(7, 3, 12)).rotate_x(0.2)
	var grass: Area3D = place(Area3D.new(), Vector3(1.5, 0, -10))
	grass.add_to_group(&"grass")
	add_box(grass, Vector3.UP * 0.6, Vector3(2, 1.2, 2))


func sentry(vision := {}, at := Vector3.ZERO) -> APSPerception:
	var ai := guard_of("stealth_guard", at)
	configure(ai.profile.vision, vision.merged({surface_transmission = SURFACES}))
	return ai


func cone_of(ai: APSPerception) -> APSVisionCone:
	return place(APSVisionCone.new(), Vector3.ZERO, ai.get_parent())


func camera_above(at := Vector3(0, 25, -8), parent: Node = self) -> Camera3D:
	var camera: Camera3D = place(Camera3D.new(), at, parent)
	camera.rotate_x(-PI / 2)
	return camera
