extends "res://tests/guards/watch.gd"
## Difficulty, and how many hiding spots a search opens.


func test_at_half_difficulty_a_sighting_takes_about_twice_as_long():
	var times := []
	for sharpness in [[1, 1], [0.5, 1], [2, 0.25], [2, 1]]:
		APS.difficulty = sharpness[0]
		var ai = configure(posted(), {alertness = sharpness[1]})
		var intruder = thief(at(0, -12))
		var began := Engine.get_physics_frames()
		await until(has.bind(ai, intruder), 20)
		times.append(float(Engine.get_physics_frames() - began))
		await clear_level()
	near(times[1] / times[0], 2.0, 0.4)
	near(times[2] / times[1], 1.0, 0.15)
	check(times[3] < 0.7 * times[0], str(times))


func test_at_half_difficulty_one_loud_step_only_raises_suspicion():
	APS.difficulty = 0.5
	var ai = posted()
	var intruder = thief(at(0, 3))
	var detections := record(ai, "ai_detect")
	await ticks(5)
	APS.emit_sound(intruder, preset("sounds/sprint"))
	await seconds(1.5)
	equal([ai.get_state(intruder), detections], [APS.STATE_SUSPECTED, []])


func test_a_player_who_hides_unseen_survives_about_two_times_in_three():
	var found := 0
	for run in 18:
		APS.random_seed = run
		found += int(await _is_found(run % 6, false))
	check(found >= 3 and found <= 9, "found %d times in 18" % found)


func test_a_player_who_is_seen_going_in_never_survives():
	for run in 4:
		APS.random_seed = run
		check(await _is_found(run + 1, true), "run %d" % run)


func test_a_hint_draws_the_probability():
	await navigate()
	form_squad()
	posted()
	await ticks(5)
	one_error(["APSSearch.hint", "no search"], squad.search.hint.bind(at(9, 9), 0.5))
	squad.search.begin_at(at(0, 3))
	await seconds(1)
	squad.search.hint(at(12, 12), 0.8)
	await seconds(0.6)
	var near_hint := 0.0
	var chances = squad.search.get_cell_probabilities()
	var cells = squad.search.get_cell_positions()
	for index in cells.size():
		near_hint += chances[index] * int(cells[index].distance_to(at(12, 12)) < 6)
	near(near_hint, 0.8, 0.15)


func _is_found(index: int, is_seen: bool) -> bool:
	await navigate()
	var lockers := range(6).map(func(it): return locker(at(it * 2.5 - 6, -14)))
	var watchman := sentry()
	var opened := record(watchman, "spot_inspected")
	var intruder = thief(at(0, -8))
	await until_task(watchman, APS.TASK_CHASE)
	watchman.hold()
	if is_seen:
		await go(intruder, lockers[index].position)
	else:
		vanish(intruder)
		await seconds(3)
		intruder.position = lockers[index].position
	lockers[index].enter(intruder)
	watchman.resume()
	APS.manual_time = true
	for turn in 90:
		await advance(1)
		if opened and opened[-1][1] or watchman.get_task() == APS.TASK_PATROL:
			break
	APS.manual_time = false
	check(opened.size() <= 2, "%d spots were opened" % opened.size())
	var is_found: bool = opened.any(func(it): return it[1] == intruder)
	await clear_level()
	return is_found
