extends "res://tests/demo/heist_run.gd"
## Plays the whole level, through input events alone.


func test_a_careful_route_wins_unseen():
	start()
	var logs := CAST.map(func(role): return SignalLog.new(part(role).perception))
	await hands.play_carefully()
	equal(endings, [true])
	equal(label("Verdict"), "A ghost")
	for index in CAST.size():
		equal(logs[index].story(), [], CAST[index] + " never so much as suspects:")


func test_its_coverage_finds_a_way_to_the_jewel_on_which_the_thief_is_never_suspected():
	start()
	thief.process_mode = Node.PROCESS_MODE_DISABLED
	var coverage: APSCoverage = heist.get_node("Coverage")
	coverage.record(35)
	await coverage.recording_finished
	var ends := [thief.position, coverage.goal.position]
	var route := coverage.find_unseen_route(ends[0], ends[1], coverage.speed, APS.STANCE_CROUCHED)
	if not check(route != null, "there is a route"):
		return
	await clear_level()
	start()
	var logs := CAST.map(func(role): return SignalLog.new(part(role).perception))
	hands.hold(KEY_C)
	for tick in ceili(route.times[-1] * 60):
		await ticks(1)
		thief.position = route.get_position_at(tick / 60.0)
	hands.hold(KEY_C, false)
	equal(logs.map(func(it): return it.story()), [[], [], [], [], []])


func test_the_side_door_is_another_way_to_the_jewel():
	start()
	var dog := part("Dog")
	var vault := part("VaultGuard")
	hands.hold(KEY_C)
	await hands.go(-12, 6.8)
	await hands.wait_for(func(): return west.position.z < 5 and west.basis.z.z > 0.8)
	await hands.go(-11.8, 9.2)
	await hands.go(-4, 9.4)
	await hands.go(3, 9.4)
	await hands.wait_for(func(): return yard.position.z < 3 and yard.position.x > 0)
	await hands.go(7.5, 9.5)
	await hands.wait_for(func(): return dog.position.z < 4 and dog.basis.z.z > 0.8)
	await hands.go(16.8, 9.4)
	await hands.go(17.2, 6)
	await hands.go(17.2, -4)
	await hands.go(16, -6.2)
	await hands.wait_for(func(): return vault.position.x > 10.8 and vault.basis.z.z < -0.8)
	await hands.go(11, -7.2)
	await hands.go(8.5, -7.3)
	hands.hold(KEY_C, false)
	await hands.go(5.4, -7.9)
	await hands.tap(KEY_E)
	check(heist.loot.is_taken, "reaches the jewel")
	equal(heist.alarms, 0, "alarms:")


func test_a_careless_route_is_detected_lost_searched_for_and_found():
	start()
	hands.uses_pad = true
	var story := []
	var searchers := {}
	west.perception.ai_detect.connect(func(..._ignored): story.append("detected"))
	west.perception.ai_lost.connect(func(..._ignored): story.append("lost"))
	heist.search.search_ended.connect(func(found): story.append("found" if found else "gave up"))
	get_tree().physics_frame.connect(_note_searchers.bind(searchers))
	await hands.play_carelessly()
	await until(func(): return heist.is_over, 30.0)
	equal(story.slice(0, 2), ["detected", "lost"])
	check("found" in story and "gave up" not in story, "the search finds the thief: %s" % [story])
	check(searchers.size() >= 2, "they search together")
	equal(endings, [false])


func _note_searchers(searchers: Dictionary):
	for guard in heist.guards:
		if guard.brain.get_task() == APS.TASK_SEARCH:
			searchers[guard] = true
