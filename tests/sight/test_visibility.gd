extends "res://tests/cones/cone_checks.gd"
## APSPerception.get_visibility_at.


func test_it_is_what_vision_reads_of_a_real_target():
	furnish()
	APS.ambient_light = 0.3
	APS.weather_modifier = 0.9
	lamp("OmniLight3D", Vector3(0, 2.5, -8), {omni_range = 9.0})
	var ai := sentry({stare_time = 0.0})
	configure(ai.profile, {max_tracked_targets = 256, hearing = null, touch = null})
	ai.profile.vision.weight = 0.8
	await ticks(3)
	await get_tree().physics_frame
	var spots := places(120, 21.0, 70.0) + places(30, 2.5, 120.0)
	for stance in HEIGHTS:
		var targets := spots.map(figure.bind(HEIGHTS[stance]))
		targets.map(func(target): target.collision_layer = 0)
		await seconds(2.0)
		await get_tree().physics_frame
		var seen := 0
		for target in targets:
			var read := ai.explain(target).get_reading(&"vision")
			near(ai.get_visibility_at(target.position, stance), read, 0.003, str(target.position))
			seen += int(read > 0)
			target.free()
		check(seen in range(40, 140), str(seen))


func test_someone_at_the_place_does_not_hide_it_and_someone_before_it_does():
	var ai := sentry({pawns_block_sight = true})
	player(Vector3(0, 0, -5))
	await seconds(0.5)
	await get_tree().physics_frame
	near(ai.get_visibility_at(Vector3(0, 0, -5)), 0.94, 0.01)
	equal(ai.get_visibility_at(Vector3(0, 0, -8)), 0.0)


func test_it_follows_the_eyes_at_once_and_is_0_with_no_sight():
	var ai := sentry()
	var deaf := with_sense("hearing")
	await ticks(2)
	await get_tree().physics_frame
	var ahead := Vector3(0, 0, -10)
	near(ai.get_visibility_at(ahead), 0.75, 0.001)
	equal(deaf.get_visibility_at(ahead), 0.0)
	ai.get_parent().rotate_y(PI)
	equal(ai.get_visibility_at(ahead), 0.0)
	near(ai.get_visibility_at(-ahead), 0.75, 0.001)
	ai.enabled = false
	equal(ai.get_visibility_at(-ahead), 0.0)


func test_outside_a_physics_tick_it_is_at_most_a_tick_late():
	wall()
	var ai := sentry()
	var answers := []
	for frame in 5:
		await get_tree().process_frame
		answers = [Vector3(0, 0, -2), Vector3(0, 0, -10)].map(ai.get_visibility_at)
	near(answers[0], 0.99, 0.001)
	equal(answers[1], 0.0)


func test_bad_input_gets_one_error():
	var ai := sentry()
	await one_error(["get_visibility_at", "position"], ai.get_visibility_at.bind(Vector3.INF))
	await one_error(["get_visibility_at", "STANCE"], ai.get_visibility_at.bind(Vector3.ZERO, 9))
