extends "res://tests/search/searching.gd"
## Where a search thinks that its target could be.


func test_it_adds_up_to_one_and_keeps_to_its_side_of_a_wall():
	wall(Vector3(2, 0, 0), Vector3(0.1, 3, 40))
	bake()
	await team([guard({}, Vector3(-5, 0, 8))])
	await begin()
	for second in 15:
		await seconds(1.0)
		near(total(), 1.0, 0.001)
	equal(total(func(at): return at.x > 2), 0.0)
	check(total(func(at): return at.x < -15) > 0.01, "but it does spread")
	var looked_up := Array(search.get_cell_positions()).map(search.get_probability_at)
	check(PackedFloat32Array(looked_up) == search.get_cell_probabilities())
	equal(search.get_probability_at(NOWHERE), 0.0)


func test_it_climbs_a_ramp_and_a_link_but_not_through_a_floor():
	build_level()
	baked(AABB(Vector3(-20, -1, -20), Vector3(40, 10, 40)))
	link(Vector3(14, 0.5, 12), Vector3(14, 3.5, 15), {bidirectional = false})
	await team([listener()], Vector3(12, 0, -12), {target_speed = 6.0})
	await begin()
	await seconds(2.0)
	equal(total(func(at): return at.y > 3.5 and at.z < -6), 0.0, "the floor above:")
	await seconds(20.0)
	check(total(func(at): return at.y > 3.5 and at.z < -6) > 0.001, "up the ramp")
	check(total_near(Vector3(14, 3.5, 16), 2.5) > 0.0, "up the link")
	equal(total_near(Vector3(-14, 3.5, 16), 2.5), 0.0, "the platform with no link:")


func test_a_searcher_clears_what_it_sees_but_not_a_crates_shadow_or_the_dark():
	wall(Vector3(3, 0, -5), Vector3(3, 1.4, 1))
	volume(Vector3(-4, 0, -7), {radius = 2.5, override_light = true, light_level = 0.0})
	bake()
	var searcher := guard({enabled = false})
	await team([listener()], Vector3(0, 0, -7), {target_speed = 6.0})
	await begin()
	await seconds(1.5)
	search.target_speed = 0.0
	await seconds(0.5)
	var spots := [Vector3(0, 0, -8), Vector3(4, 0, -6.8), Vector3(-4, 0, -7), Vector3(0, 0, 2)]
	var before := spots.map(search.get_probability_at)
	search.add_searcher(searcher)
	searcher.enabled = true
	await seconds(3.0)
	var growth := range(4).map(
		func(index): return search.get_probability_at(spots[index]) / before[index]
	)
	check(growth[0] < 0.01, "in plain view: %s" % growth[0])
	check(growth[3] > 1.2, "behind the searcher: %s" % growth[3])
	near(growth[1], growth[3], 0.01, "behind the crate:")
	near(growth[2], growth[3], 0.01, "in the dark:")


func test_a_sound_draws_it_and_the_targets_own_draws_all_of_it():
	bake()
	var searcher := listener(Vector3(8, 0, 8))
	await team([searcher], Vector3(-15, 0, -15), {target_speed = 0.5})
	await begin()
	APS.emit_sound_at_location(Vector3(10, 0, 2), preset("sounds/thrown_object"))
	await seconds(2.0)
	near(total_near(Vector3(10, 0, 2), 4.0), 0.5, 0.01)
	check(search.next_point(searcher).distance_to(Vector3(10, 0, 2)) < 5.0, "goes to look")
	thief.position = Vector3(4, 0, 12)
	APS.emit_sound(thief, preset("sounds/sprint"))
	await seconds(1.0)
	near(total_near(thief.position, 4.0), 1.0, 0.001)
	equal(endings, [], "a sound is not a find:")


func test_it_is_the_same_wherever_the_unperceived_target_is():
	wall(Vector3(0, 0, -8), Vector3(6, 3, 0.5))
	bake()
	var stories := []
	for hiding_place in [NOWHERE, Vector3(0, 0, -4), Vector3(1, 0, -9)]:
		var searcher := guard({}, Vector3(0, 0, 4))
		await ticks(1)
		await team([], Vector3.ZERO)
		# Invisible, and in the way of the searcher's rays if they were to hit it.
		thief.get_node("APSTarget").visibility_multiplier = 0.0
		thief.position = hiding_place
		search.add_searcher(searcher)
		searcher.report_target(thief, 0.3, Vector3(4, 0, -9))
		await ticks(1)
		search.begin(thief)
		await walk_the_team([searcher], 1.5)
		stories.append(search.get_cell_probabilities())
		for node in [search, thief, searcher.get_parent()]:
			node.free()
	# The first search also waits for the navmesh to be copied.
	check(stories[1] == stories[2] and stories[1].size() > 500)


func test_a_query_scores_by_it():
	bake()
	var searcher := listener(Vector3.ZERO)
	var query: APSEqsQuery = place(APSEqsQuery.new(), Vector3.ZERO, searcher.get_parent())
	query.auto_run = false
	query.profile = among([-9, 4, 9], [criterion("Search")], {run_mode = APS.RUN_ALL_MATCHING})
	await team([searcher], Vector3(9, 0, 0), {target_speed = 0.0})
	equal((await run(query)).status, APS.QUERY_NO_RESULT)
	await begin()
	var result := await run(query)
	equal([result.positions, result.best_score], [PackedVector3Array([Vector3(9, 0, 0)]), 1.0])


func test_its_settings_choose_the_ground():
	bake().navigation_layers = 2
	await team([listener()], Vector3.ZERO, {navigation_layers = 2, max_range = 6.0})
	await begin()
	var count := search.get_cell_positions().size()
	near(count, PI * 36 / 2.25, 20)
	search.cell_size = 0.75
	await until(func(): return search.get_cell_positions().size() > 3 * count)
	await seconds(10.0)
	near(total_near(Vector3.ZERO, 7.0), 1.0)
	search.navigation_layers = 1
	await until(func(): return endings == [false])


func test_it_is_drawn_as_a_heat_map():
	bake()
	await team([listener()], Vector3(5, 0, 5), {target_speed = 0.0, debug_draw = true})
	await begin()
	await ticks(30)
	var box: AABB = get_viewport().get_node("APSDebugDraw").get_aabb()
	check(box.grow(0.6).has_point(Vector3(5, 0, 5)) and box.size.x < 2.0, str(box))
	search.debug_draw = false
	await ticks(2)
	check(not get_viewport().has_node("APSDebugDraw"))
