extends "res://tests/cones/cone_checks.gd"
## APSVisionCone: where it says that a guard notices, how it is drawn, and what it costs.


func test_the_cone_is_where_a_guard_notices():
	furnish()
	await check_agreement("the stealth guard", sentry())


func test_it_follows_a_keyhole_a_peripheral_cone_and_fog():
	furnish()
	volume(Vector3(-8, 0, -10), {radius = 7.0, vision_range_scale = 0.6})
	APS.weather_modifier = 0.8
	var vision := {keyhole_vision = true, enable_peripheral_cone = true, min_angle_factor = 0.0}
	await check_agreement("a keyhole", sentry(vision), 17.0, 90.0)


func test_it_follows_a_camera_that_looks_down_past_a_roof():
	furnish()
	wall(Vector3(1, 2.7, -11), Vector3(5, 0.2, 12))
	var ai := sentry({half_angle_deg = 40.0}, Vector3.UP * 4)
	ai.get_parent().rotate_x(-0.45)
	await check_agreement("a camera", ai, 19.0, 55.0)


func test_low_cover_hides_only_someone_who_crouches_and_a_window_hides_nobody():
	ground()
	wall(Vector3(-2, 0, -4), Vector3(2, 1.3, 0.3))
	wall(Vector3(2, 0, -4), Vector3(2, 0.8, 0.3))
	wall(Vector3(2, 2.1, -4), Vector3(2, 1, 0.3))
	wall(Vector3(0, 0, -8), Vector3(2, 3, 0.3))
	var cone := cone_of(sentry())
	camera_above()
	await ticks(3)
	var answers := func(at): return HEIGHTS.keys().map(func(it): return cone.contains(at, it))
	equal(answers.call(Vector3(-2.3, 0, -5)), [true, false])
	equal(answers.call(Vector3(4, 0, -8)), [true, true])
	equal(answers.call(Vector3(0, 0, -9)), [false, false])
	equal(answers.call(Vector3(0, 0.9, -6)), [true, true], "a body's centre:")
	equal(answers.call(Vector3(0, 4, -6)), [false, false], "the storey above:")
	cone.crouched_height = 1.7
	await ticks(2)
	equal(answers.call(Vector3(-2.3, 0, -5)), [true, true])
	cone.standing_height = 1.0
	cone.crouched_height = 0.6
	await ticks(2)
	equal(answers.call(Vector3(-2.3, 0, -5)), [false, false])


func test_a_corners_shadow_is_sharp_and_holds_still_as_the_guard_turns():
	ground()
	wall(Vector3(3.37, 0, -5.5), Vector3(4, 3, 1))
	var ai := sentry()
	var cone := cone_of(ai)
	camera_above()
	var edge := Vector3(1.37, 0, -6) * 2
	var seen := {}
	await ticks(1)
	for tick in 90:
		ai.get_parent().rotation.y = 0.5 * sin(tick / 10.0)
		await ticks(1)
		var row := range(-10, 11).map(func(step): return edge + Vector3.RIGHT * 0.01 * step)
		seen[row.filter(cone.contains.bind(STANDING)).size()] = true
	equal(seen.size(), 1, "places of the edge:")
	near(seen.keys()[0], 10.5, 4.0, "within 4 cm at 12 m:")


func test_a_very_narrow_cone_never_blinks():
	ground()
	var ai := sentry({half_angle_deg = 0.6, near_range = 0.0, use_separate_vertical_fov = true})
	var cone := cone_of(ai)
	camera_above()
	await ticks(1)
	for tick in 30:
		ai.get_parent().rotate_y(0.007)
		await ticks(1)
		check(cone.contains(gaze_of(ai) * 10, STANDING))


func test_it_lies_on_a_slope_on_steps_and_below_a_ledge():
	ground()
	wall(Vector3.ZERO, Vector3(4, 2, 4))
	for step in 4:
		wall(Vector3(-5, 0, -12 - 0.4 * step), Vector3(3, 0.17 * (step + 1), 4 - 0.8 * step))
	wall(Vector3(5, -0.3, -10), Vector3(4, 0.3, 8)).rotate_x(0.25)
	var cone := cone_of(sentry({}, Vector3.UP * 2))
	camera_above()
	await ticks(3)
	await get_tree().physics_frame
	var drawn := corners(cone)
	var areas := {on_floor = 0.0, all = 0.0}
	for first in range(0, drawn.size(), 3):
		var middle := (drawn[first] + drawn[first + 1] + drawn[first + 2]) / 3
		var area := (drawn[first + 2] - drawn[first]).cross(drawn[first + 1] - drawn[first]).y / 2
		var down := PhysicsRayQueryParameters3D.create(middle, middle + Vector3.DOWN * 0.2)
		areas.all += area
		areas.on_floor += area if get_world_3d().direct_space_state.intersect_ray(down) else 0.0
	check(areas.all > 200 and areas.on_floor > 0.98 * areas.all, str(areas))
	equal(
		[cone.contains(Vector3(0, 0, -12), STANDING), cone.contains(Vector3(0, 0, -2.3), STANDING)],
		[true, false]
	)


func test_bars_and_open_rails_hide_nobody():
	ground()
	for bar in 12:
		wall(Vector3(-0.4 * bar, 0, -4), Vector3(0.08, 2.5, 0.08))
	for height in [0.3, 1.2]:
		wall(Vector3(3, height, -4), Vector3(4, 0.15, 0.1))
	var ai := sentry()
	var cone := cone_of(ai)
	camera_above()
	var row := range(-20, 20).map(func(step): return Vector3(0.15 * step, 0, -5.5))
	await ticks(1)
	for tick in 10:
		ai.get_parent().position.x += 0.025
		await ticks(1)
		check(row.all(cone.contains.bind(APS.STANCE_CROUCHED)))


func test_it_crosses_a_gap_climbs_a_ledge_and_looks_down_through_a_window():
	wall(Vector3(0, -0.3, 0), Vector3(30, 0.3, 6))
	wall(Vector3(0, -0.3, -15), Vector3(30, 0.3, 20))
	wall(Vector3(-5, 0, -9), Vector3(4, 1.9, 3))
	wall(Vector3(8, 0, -6), Vector3(6, 1, 0.2))
	wall(Vector3(8, 2.1, -6), Vector3(6, 2, 0.2))
	var cones := [cone_of(sentry()), cone_of(sentry({}, Vector3(8, 1.1, 0)))]
	camera_above()
	await ticks(4)
	var spots := [Vector3(0, 0, -4), Vector3(0, 0, -5.2), Vector3(-4.5, 1.9, -8)]
	equal(spots.map(cones[0].contains.bind(STANDING)), [false, true, true])
	check(cones[1].contains(Vector3(8, 0, -8), STANDING))


func test_a_level_with_no_floor_has_its_cone_at_the_guards_feet():
	wall(Vector3(0, 3, -6))
	var cone := cone_of(sentry({}, Vector3.UP * 3))
	camera_above()
	await ticks(3)
	equal(
		[cone.contains(Vector3(0, 3, -5), STANDING), cone.contains(Vector3(0, 3, -7), STANDING)],
		[true, false]
	)


func test_it_follows_doors_pain_and_a_guard_who_is_switched_off():
	ground()
	var door := wall()
	var ai := sentry()
	ai.profile.pain = APSPainSense.new()
	var cone := cone_of(ai)
	camera_above()
	var steps := [
		[func(): body(Vector3(0, 0, -1.5)), false],
		[func(): door.position.x = 9, true],
		[func(): ai.enabled = false, false],
		[func(): ai.enabled = true, true],
		[func(): get_tree().paused = true, true],
		[func(): get_tree().paused = false, true],
		[func(): ai.get_parent().process_mode = PROCESS_MODE_DISABLED, false],
		[func(): ai.get_parent().process_mode = PROCESS_MODE_INHERIT, true],
		[func(): ai.report_pain(preset("pains/flashbang"), 1.0), false],
		[func(): ai.free(), false],
	]
	for index in steps.size():
		steps[index][0].call()
		await seconds(0.3)
		equal(cone.contains(Vector3(0, 0, -12), STANDING), steps[index][1], "step %d:" % index)
	equal(corners(cone).size(), 0)


func test_it_takes_the_states_colour_and_fills_with_the_meter():
	ground()
	var ai := sentry()
	var cone := cone_of(ai)
	cone.calm_color = Color.GREEN
	camera_above()
	await ticks(3)
	var shown := func(slot): return cone.mesh.surface_get_arrays(0)[slot][0]
	equal([shown.call(Mesh.ARRAY_COLOR), cone.get_fill()], [Color.GREEN, 0.0])
	var thief := player(Vector3(0, 0, -14))
	for step in [
		[APS.STATE_SUSPECTED, cone.suspicious_color], [APS.STATE_DETECTED, cone.detected_color]
	]:
		await until_state(ai, thief, step[0])
		await seconds(0.2)
		equal(
			[cone.get_color(), shown.call(Mesh.ARRAY_COLOR).to_html()], [step[1], step[1].to_html()]
		)
		near(cone.get_fill(), ai.get_detection_progress(), 0.08)
		var metres: float = shown.call(Mesh.ARRAY_TEX_UV2).x * 20
		check(
			(
				metres > 20
				if step[0] == APS.STATE_DETECTED
				else absf(metres - 14 * cone.get_fill()) < 0.1
			)
		)
	thief.position.z = 9
	await until_state(ai, thief, APS.STATE_LOST)
	equal(cone.get_color(), cone.searching_color)


func test_it_costs_nothing_off_screen_or_hidden_and_still_answers():
	furnish()
	var ai := sentry()
	var cone := cone_of(ai)
	var camera: Camera3D = place(Camera3D.new(), Vector3(0, 2, 8))
	var walk_on := func(): ai.get_parent().position.x += 0.015
	check(await redraws_over([cone], 60, walk_on) > 50 and corners(cone).size() > 0)
	for change in [camera.rotate_y.bind(PI), cone.hide]:
		change.call()
		await ticks(2)
		equal(await redraws_over([cone], 60, walk_on), 0)
		equal(Performance.get_custom_monitor("APS/Rays"), 0.0)
		equal(corners(cone).size(), 0)
		await get_tree().physics_frame
		check(cone.contains(ai.global_position + Vector3(0, 0, -3), STANDING))
		await seconds(1.1)
		camera.rotation.y = 0
	cone.show()
	camera.rotate_y(PI)
	var other_screen := SubViewport.new()
	add_child(other_screen)
	camera_above(Vector3(0, 25, -8), other_screen)
	await ticks(2)
	check(corners(cone).size() > 0, "a second player sees it")


func test_cones_share_the_budget_and_all_get_drawn():
	furnish()
	camera_above()
	var guards := range(4).map(func(index): return sentry({}, Vector3(index - 2, 0, 0)))
	var cones := guards.map(cone_of)
	var walk_on := func(): guards.map(func(ai): ai.get_parent().position.z += 0.02)
	APS.cone_budget = 0
	check(await redraws_over(cones, 60, walk_on) > 200)
	APS.cone_budget = 400
	var before := cones.map(func(cone): return cone.global_position)
	var redraws := await redraws_over(cones, 240, walk_on)
	check(redraws > 12 and redraws < 120, str(redraws))
	for index in 4:
		check(cones[index].global_position.z > before[index].z + 1.0, "each has had a turn")


func test_bad_input_gets_one_error():
	var cone := cone_of(sentry())
	await one_error(["contains", "position"], cone.contains.bind(Vector3.INF, STANDING))
	await one_error(["contains", "STANCE"], cone.contains.bind(Vector3.ZERO, 9))
	await one_error(["calm_color", "finite"], cone.set.bind("calm_color", Color(NAN, 0, 0)))
	await one_error(["perception", "APSPerception"], cone.set_perception.bind(self))
	await clear_level()
	await one_error(["under a guard"], func(): add_child(APSVisionCone.new()))
