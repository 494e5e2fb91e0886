extends "res://tests/guards/watch.gd"
## What a guard with no script does about noises, intruders and bodies, and the game's orders.


func test_it_walks_its_posts_and_faces_each():
	await in_both(_patrol)


func _patrol():
	block(at(0, -4), 6, 0.5)
	await navigate()
	var watchman := sentry(at(0, 0), {route = posts([at(0, 0), at(0, -8)])})
	await until_at(watchman, 0, -8)
	await seconds(1.5)
	var view = ai_of(watchman).get_eye_view_point()
	near(view.x.x if is_flat else view.basis.z.z, 1.0, 0.05)
	await until_at(watchman, 0, 0)


func test_it_stops_and_turns_before_it_looks_into_a_noise():
	await in_both(_noise)


func _noise():
	await navigate()
	var watchman := sentry()
	var tasks := tasks_of(watchman)
	var lines := lines_of([watchman])
	await seconds(0.5)
	sound_at(at(0, 7), "thrown_object")
	await seconds(1.5)
	check(is_at(watchman, 0, 0, 0.1), "it stands while it turns")
	await until(is_at.bind(watchman, 0, 7, 2.5))
	await until_task(watchman, APS.TASK_PATROL)
	await until_at(watchman, 0, 0)
	equal(tasks, [APS.TASK_NOTICE, APS.TASK_INVESTIGATE, APS.TASK_PATROL])
	equal(lines, ["noticed", "investigating", "nothing"])


func test_it_chases_searches_and_goes_back_wary():
	await in_both(_hunt)


func _hunt():
	await navigate()
	var watchman := sentry()
	var reached := record(watchman, "target_reached")
	var lines := lines_of([watchman])
	var intruder = thief(at(0, -8))
	await until(func(): return reached.size() > 0)
	await seconds(1)
	equal(reached, [[intruder]])
	vanish(intruder)
	await until_task(watchman, APS.TASK_SEARCH)
	await until_task(watchman, APS.TASK_PATROL, 100)
	equal(lines.filter(func(it): return it != "noticed"), ["spotted", "lost", "gave_up"])
	near(ai_of(watchman).alertness, 1.5)
	await until_at(watchman, 0, 0, 40)
	await until(func(): return not watchman.is_wary(), 70)
	await ticks(10)
	near(ai_of(watchman).alertness, 1.0)


func test_the_nearest_of_a_squad_goes_and_the_others_glance():
	await navigate()
	form_squad()
	var crew := [sentry(at(-6, 0)), sentry(at(2, 0)), sentry(at(7, 0))]
	var tasks := crew.map(tasks_of)
	var lines := lines_of(crew)
	await seconds(0.5)
	sound_at(at(1, 5), "thrown_object")
	await seconds(20)
	equal(tasks.map(func(it): return APS.TASK_INVESTIGATE in it), [false, true, false])
	equal(tasks[2], [APS.TASK_NOTICE, APS.TASK_PATROL])
	equal(lines, ["noticed", "investigating", "nothing"])


func test_a_body_is_handled_once_and_starts_a_search():
	await navigate()
	form_squad()
	var crew := [sentry(at(-2, 0)), sentry(at(2, 0))]
	var lines := lines_of(crew)
	thief(at(0, -6), {place_tag = &"body"})
	await until_task(crew[0], APS.TASK_SEARCH, 20)
	await until_task(crew[1], APS.TASK_SEARCH)
	await until_task(crew[0], APS.TASK_PATROL, 100)
	await seconds(20)
	equal(lines.count("evidence"), 1)
	check(crew.all(func(it): return it.is_wary() and it.get_task() == APS.TASK_PATROL))


func test_chasers_come_from_different_sides():
	await navigate()
	form_squad()
	var crew := [sentry(at(-1, 0)), sentry(at(0, 0)), sentry(at(1, 0))]
	var intruder = thief(at(0, -11))
	await seconds(9)
	var angles := crew.map(func(it): return (spot_of(it) - spot_of(intruder)).angle())
	check(crew.all(func(it): return is_at(it, 0, -11, 2.0)), "all have come")
	check(angles.max() - angles.min() > deg_to_rad(70), str(angles))


func test_it_goes_no_further_than_its_limit():
	await navigate()
	var watchman := sentry(at(0, 0), {max_chase_distance = 6})
	var intruder = thief(at(0, -5))
	await until_task(watchman, APS.TASK_CHASE)
	await go(intruder, at(0, -16), 4)
	await until_task(watchman, APS.TASK_PATROL, 100)
	await until_at(watchman, 0, 0)


func test_the_games_orders():
	await navigate()
	var watchman := sentry()
	var reached := record(watchman, "target_reached")
	watchman.investigate(at(6, 0))
	await until(is_at.bind(watchman, 3, 0))
	watchman.hold()
	var held_at := spot_of(watchman)
	thief(at(9, 0))
	await seconds(3)
	equal([watchman.get_task(), spot_of(watchman)], [APS.TASK_HELD, held_at])
	equal(watchman.get_parent().velocity, Vector3.ZERO)
	watchman.resume()
	await until(func(): return reached.size() == 1)
	watchman.hold()
	await seconds(1)
	watchman.resume()
	await seconds(0.5)
	equal(reached.size(), 2)


func test_run_to_outranks_a_chase():
	await navigate()
	var watchman := sentry()
	var arrivals := record(watchman, "arrived")
	thief(at(0, -12))
	await until_task(watchman, APS.TASK_CHASE)
	watchman.run_to(at(6, 0))
	await seconds(0.5)
	APS.load_state(APS.save_state())
	await seconds(4)
	check(is_at(watchman, 6, 0))
	equal([watchman.get_task(), arrivals], [APS.TASK_HELD, [[at(6, 0)]]])


func test_it_runs_toward_someone_who_runs_at_it():
	await navigate()
	var watchman := sentry()
	var intruder = thief(at(0, -14))
	await until_task(watchman, APS.TASK_CHASE)
	await go(intruder, at(0, -7), 6)
	check(watchman.get_parent().velocity.z < -3, str(watchman.get_parent().velocity))


func test_a_clue_waits_for_the_end_of_a_hunt_and_a_second_noise_is_heeded():
	await navigate()
	var watchman := sentry()
	var arrivals := record(watchman, "arrived")
	thief(at(0, -6), {place_tag = &"lamp"})
	await until_task(watchman, APS.TASK_NOTICE)
	var intruder = thief(at(4, -6))
	await until_task(watchman, APS.TASK_CHASE)
	vanish(intruder)
	await until(func(): return arrivals.size() == 1, 120)
	near(arrivals[0][0], at(0, -6), 1.0)
	await until_task(watchman, APS.TASK_PATROL)
	await seconds(1)
	sound_at(at(0, -6), "thrown_object")
	await until_task(watchman, APS.TASK_NOTICE, 4)


func test_with_move_body_off_the_game_walks():
	await navigate()
	var watchman := sentry(at(0, 0), {move_body = false, route = posts([at(5, 0), at(5, 5)])})
	await seconds(1)
	equal(watchman.get_parent().position, Vector3.ZERO)
	equal([watchman.get_move_target(), watchman.get_look_target()], [at(5, 0), at(5, 0)])
	near(watchman.get_speed(), 1.4)
	await go(watchman.get_parent(), at(5, 0))
	await seconds(0.5)
	equal(watchman.get_speed(), 0.0)
	await seconds(2)
	equal(watchman.get_move_target(), at(5, 5))


func test_a_save_in_any_task_continues_it():
	await navigate()
	var watchman := sentry(at(0, 0), {route = posts([at(0, 0), at(3, 0)])})
	var intruder = thief(at(300, 300))
	var saves := {}
	var save := func(task):
		await until_task(watchman, task, 100)
		await seconds(0.4)
		saves[task] = [APS.save_state(), watchman.get_parent().transform, intruder.position]
		await seconds(0.3)
		saves[task].append(watchman.get_move_target())
	await save.call(APS.TASK_PATROL)
	sound_at(at(0, 7), "thrown_object")
	await save.call(APS.TASK_NOTICE)
	await save.call(APS.TASK_INVESTIGATE)
	intruder.position = at(0, 12)
	await save.call(APS.TASK_CHASE)
	vanish(intruder)
	await save.call(APS.TASK_SEARCH)
	watchman.hold()
	await save.call(APS.TASK_HELD)
	for task in saves:
		watchman.get_parent().transform = saves[task][1]
		intruder.position = saves[task][2]
		APS.load_state(saves[task][0])
		equal(watchman.get_task(), task)
		await seconds(0.3)
		equal(watchman.get_task(), task)
		if task != APS.TASK_SEARCH:
			near(watchman.get_move_target(), saves[task][3], 0.5, "task %d" % task)


func test_a_dead_or_disabled_guard_stands_still():
	await navigate()
	var watchman := sentry(at(0, 0), {route = posts([at(15, 0)])})
	await seconds(2)
	ai_of(watchman).enabled = false
	await ticks(2)
	var stopped_at := spot_of(watchman)
	await seconds(1)
	equal(spot_of(watchman), stopped_at)
	equal(watchman.get_parent().velocity, Vector3.ZERO)
	ai_of(watchman).enabled = true
	await until_at(watchman, 15, 0)


func test_a_handler_may_free_the_guard():
	await navigate()
	var watchman := sentry()
	watchman.target_reached.connect(func(_target): watchman.get_parent().queue_free())
	thief(at(0, -4))
	await seconds(4)
	check(not is_instance_valid(watchman))
