extends "res://tests/support/stage.gd"
## One guard has lost the player behind the crates, while another looks their way.

const Film := preload("res://tests/screenshots/support/film.gd")


func take() -> Image:
	var room: Node3D = load("res://demo/sight/sight_room.tscn").instantiate()
	var sentry: Node3D = load("res://demo/common/actors/guard_body.tscn").instantiate()
	configure(sentry, {name = "Sentry", rotation_degrees = Vector3(0, 150, 0)})
	var short_sighted := sense("vision", {max_range = 10.0, half_angle_deg = 35.0})
	sentry.get_node("APSPerception").profile = profile({vision = short_sighted})
	place(sentry, Vector3(9.5, 0, -2), room)
	add_child(room)
	for own_drawing in ["Hud", "BeliefMarks", "VisionCone", "Mark"]:
		for node in room.find_children(own_drawing, "", true, false):
			node.hide()
	var perception: APSPerception = room.get_node("Guard").perception
	perception.profile.enable_prediction = true
	perception.profile.prediction_horizon = 0.5
	APS.debug_draw = true
	RenderingServer.render_loop_enabled = false
	room.autopilot.play()
	await until_state(perception, room.player, APS.STATE_LOST, 30.0)
	await seconds(0.85)
	APS.emit_sound_at_location(Vector3(-4.5, 0, 0), preset("sounds/footstep"))
	await seconds(0.5)
	return await Film.capture(self)
