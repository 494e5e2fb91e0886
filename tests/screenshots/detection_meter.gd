extends "res://tests/support/stage.gd"
## Four guards with a meter each: one noticing, one suspicious, one sure, and one out of view.

const Film := preload("res://tests/screenshots/support/film.gd")


func take() -> Image:
	var room: Node3D = load("res://demo/common/room.tscn").instantiate()
	room.set_script(null)
	for part in ["Hud", "BeliefMarks", "Player", "Autopilot", "Camera"]:
		room.get_node(part).free()
	add_child(room)
	var camera: Camera3D = place(configure(Camera3D.new(), {fov = 50.0}), Vector3(0, 3.2, 4.5))
	camera.rotation_degrees.x = -15.0
	var hero := player(Vector3(0, 0, 4))
	var spots := [Vector3(-4, 0, -3), Vector3(0, 0, -4), Vector3(3.5, 0, -2), Vector3(10, 0, 1)]
	var deaf_and_blind := profile({}, {default_decay_exponent = 0.0})
	for index in spots.size():
		var sentry: Node3D = load("res://demo/common/actors/guard_body.tscn").instantiate()
		sentry.get_node("APSPerception").profile = deaf_and_blind
		place(sentry, spots[index]).look_at(hero.position)
		sentry.get_node("VisionCone").hide()
		sentry.add_child(APSDetectionMeter.new())
		sentry.perception.report_target(hero, [0.11, 0.26, 0.5, 0.2][index], hero.position)
	RenderingServer.render_loop_enabled = false
	await seconds(1.0)
	return (await Film.capture(self)).get_region(Rect2i(0, 100, 1280, 400))
