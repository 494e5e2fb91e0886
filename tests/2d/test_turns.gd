extends "res://tests/2d/mazes.gd"
## APS.manual_time and APS.advance.


func test_advancing_gives_the_signals_of_real_time_in_steps_of_any_size():
	const TURN := 60.0
	draw_maze(3)
	grid_of(rows)
	populate()
	var squad: APSSquad = configure(
		APSSquad.new(), {team = &"monsters", search = APSSearch2D.new()}
	)
	add_child(squad.search)
	add_child(squad)
	squad.alert_changed.connect(_note)
	squad.search.search_ended.connect(_note)
	await seconds(1)
	var start := APS.save_state()
	var places := (monsters + [hero]).map(func(it): return it.position)
	var stories := []
	for step in [0.0, 1 / 60.0, 0.025, 1.0, TURN]:
		APS.manual_time = step > 0
		for index in places.size():
			(monsters + [hero])[index].position = places[index]
		APS.load_state(start)
		story = []
		random.seed = 1
		for turn in 2:
			take_turn()
			hero.position = (
				monsters[0].position + Vector2(8, 8) if turn == 0 else Vector2.ONE * -900
			)
			if step == 0:
				await seconds(TURN)
			for part in roundi(TURN / step) if step > 0 else 0:
				await advance(step)
		stories.append(story)
		check_same(stories[0], story, "steps of %s" % step)


func test_nothing_is_sensed_or_forgotten_between_turns_and_sounds_wait():
	APS.manual_time = true
	var ai := guard()
	var thief := player()
	await seconds(2)
	equal(ai.get_state(thief), APS.STATE_UNDETECTED)
	await advance(3)
	equal(ai.get_state(thief), APS.STATE_TRACKED)
	thief.position.z = 300
	APS.emit_sound_at_location(Vector3.RIGHT, preset("sounds/gunshot"))
	await seconds(60)
	equal([ai.get_state(thief), ai.get_last_sound() == null], [APS.STATE_TRACKED, true])
	await advance(1)
	check(ai.get_state(thief) != APS.STATE_TRACKED and ai.get_last_sound() != null)


func test_a_turn_sees_walls_that_changed_just_before_it():
	APS.manual_time = true
	var ai := guard_2d({}, cell(0, 0))
	var thief := player_2d(cell(6, 0))
	var layer := tile_map([])
	var door := wall_2d(cell(3, 9))
	await ticks(2)
	await advance(1)
	check(ai.can_see(thief))
	layer.set_cell(Vector2i(3, 0), 0, Vector2i.ZERO)
	await advance(1)
	check(not ai.can_see(thief))
	layer.clear()
	await advance(1)
	check(ai.can_see(thief))
	door.position = cell(3, 0)
	await advance(1)
	check(not ai.can_see(thief))


func test_a_handler_may_use_aps_but_not_advance():
	APS.manual_time = true
	var ai := guard_2d()
	player_2d()
	var handler := func(_target, _threat, _sense):
		APS.ambient_light = 0.9
		APS.advance(1)
	ai.ai_detect.connect(handler)
	await ticks(1)
	await physics_open()
	await one_error(["call_deferred"], APS.advance.bind(3))
	near(APS.ambient_light, 0.9)


func test_bad_calls_are_one_error_each():
	await one_error(["manual_time"], APS.advance.bind(1))
	APS.manual_time = true
	for time in [-1, NAN, 3601]:
		await one_error(["from 0 to 3600"], APS.advance.bind(time))


func test_outside_a_physics_tick_it_is_an_error_only_with_a_physics_thread():
	APS.manual_time = true
	var ai := guard()
	var thief := player()
	await ticks(2)
	await get_tree().process_frame
	if ProjectSettings.get_setting_with_override("physics/3d/run_on_separate_thread"):
		await one_error(["_physics_process"], APS.advance.bind(3))
	else:
		APS.advance(3)
		equal(ai.get_state(thief), APS.STATE_TRACKED)


func test_cones_still_follow_their_guard_after_a_search_in_a_long_turn():
	APS.manual_time = true
	draw_maze(3)
	grid_of(rows)
	populate()
	var search: Node = APSSearch2D.new()
	add_child(search)
	search.add_searcher(monsters[0].get_child(0))
	await ticks(1)
	await advance(60)
	APS.search_budget = 1
	search.begin_at(hero.position)
	search.next_point(monsters[0].get_child(0))
	await advance(5)
	APS.search_budget = 300
	var ai := guard_2d({}, Vector2(-900, 0))
	var cone: Node = place(APSVisionCone2D.new(), Vector2.ZERO, ai.get_parent())
	check(cone.contains(Vector2(-800, 0)))
	ai.rotation = PI
	check(await until(cone.contains.bind(Vector2(-1200, 0)), 0.5))
