@tool
extends "res://tests/screenshots/support/set.gd"
## A selected guard with all three cones, a keyhole and a nose.


func take() -> Image:
	var vision := {
		max_range = 12,
		use_separate_vertical_fov = true,
		vertical_half_angle_deg = 18,
		keyhole_vision = true,
		keyhole_near_angle = 60,
		keyhole_near_distance = 4,
		keyhole_far_angle = 18,
		enable_peripheral_cone = true,
		peripheral_half_angle_deg = 100,
		peripheral_range_scale = 0.45,
		enable_rear_motion_cone = true,
		rear_motion_half_angle_deg = 35,
	}
	var senses := {vision = sense("vision", vision), smell = sense("smell", {max_range = 7})}
	dress(guard({profile = profile(senses)}).get_parent(), "Guard")
	dress(player(Vector3(-1, 0, -9)), "Player")
	var level := await edit_on_a_floor()
	await select(level.find_child("APSPerception"))
	await look(Vector3(8.5, 13.6, -3.2), Vector3(0.8, 0, -3.2))
	return await Film.capture(self)
