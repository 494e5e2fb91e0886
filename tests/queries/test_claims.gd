extends "res://tests/queries/asking.gd"
## Cover, smart objects, claims, and the presets that use them.

const THREAT := Vector3(0, 0, -12)


func _cover_point(at: Vector3, quality := APS.COVER_LOW) -> APSCoverPoint:
	return place(configure(APSCoverPoint.new(), {quality = quality}), at)


func _bench(type: StringName, at: Vector3) -> APSSmartObject:
	var bench: APSSmartObject = place(configure(APSSmartObject.new(), {type = type}), at)
	for x in [0.0, 0.5]:
		place(Marker3D.new(), Vector3(x, 0, 0), bench)
	return bench


func _against_the_threat(kind: String, settings := {}, at := Vector3.ZERO) -> APSEqsQuery:
	var query := asker(preset("queries/" + kind), settings, at)
	query.set_context(&"Threat", THREAT)
	return query


func test_authored_cover_needs_no_navmesh():
	_cover_point(Vector3(3, 0, 0))
	var high := _cover_point(Vector3(6, 0, 0), APS.COVER_HIGH)
	_cover_point(Vector3(9, 0, 0), APS.COVER_HIGH).rotation_degrees.y = 180
	var tests := [criterion("CoverQuality"), criterion("CoverFacing", {context = &"Threat"})]
	var query := asker(question(generator("CoverPoints"), tests, {run_mode = APS.RUN_ALL_MATCHING}))
	query.set_context(&"Threat", THREAT)
	var result := await run(query)
	equal([result.best_object, Array(result.scores)], [high, [1.0, 0.75]])


func test_cover_is_generated_low_and_high_and_follows_a_rebake():
	var crate := wall(Vector3(-5, 0, -3), Vector3(3, 1, 1))
	wall(Vector3(5, 0, -3), Vector3(3, 2.5, 1))
	bake()
	var tests := [criterion("CoverQuality")]
	var all := {run_mode = APS.RUN_ALL_MATCHING, max_results = 64}
	var query := asker(question(generator("CoverPoints"), tests, all))
	var result := await run(query)
	check(result.scores.count(0.5) >= 6 and result.scores.count(1.0) >= 6, str(result.scores))
	for index in result.positions.size():
		equal(result.scores[index], 0.5 if result.positions[index].x < 0 else 1.0)
	crate.free()
	bake()
	for attempt in 200:
		if 0.5 in result.scores:
			result = await run(query)
	check(result.success and 0.5 not in result.scores)


func test_guards_that_ask_at_once_take_separate_cover_and_keep_it_through_a_rebake():
	wall(Vector3(0, 0, -3), Vector3(5, 1.3, 1))
	bake()
	var queries := range(3).map(
		func(_n): return _against_the_threat("find_cover", {claim_cover = true})
	)
	queries.map(func(query): query.run_query())
	await until(func(): return queries.all(func(query): return query.has_result()))
	var spots := queries.map(func(query): return query.get_last_result_position())
	for index in 3:
		check(
			spots[index].z > -2.5 and spots[index].distance_to(spots[index - 1]) > 0.75, str(spots)
		)
	wall(Vector3(15, 0, 15))
	bake()
	for attempt in 30:
		for index in 3:
			near((await run(queries[index])).best_position, spots[index], 0.75)


func test_two_guards_do_not_dither_between_two_spots_and_a_dead_ones_claim_ends():
	var asked := among([5, -5.01], [nearest()], {keep_current_bonus = 0.1})
	var first := asker(asked, {claim_cover = true})
	var second := asker(asked, {claim_cover = true})
	for attempt in 6:
		first.get_parent().position.x = -0.2 if attempt % 2 else 0.2
		equal((await run(first)).best_position.x, 5.0)
		near((await run(second)).best_position.x, -5.01)
	var third := asker(asked, {claim_cover = true})
	check("others hold 2" in (await run(third)).message)
	await ticks(1)
	first.get_parent().free()
	equal((await run(third)).best_position.x, 5.0)


func test_smart_object_slots_by_type():
	var bench := _bench(&"bench", Vector3(4, 0, 0))
	_bench(&"gun", Vector3(3, 0, 0))
	var asked := question(generator("SmartObjects", {type = &"bench"}), [nearest()])
	var results := []
	for sitter in 3:
		results.append(await run(asker(asked, {claim_smart_object = true})))
	equal(results.map(func(result): return result.best_object), [bench, bench, null])
	equal(results.map(func(result): return result.best_slot), bench.get_children() + [null])


func test_a_claim_is_released_times_out_and_is_saved():
	var asked := among([5])
	var holder := asker(asked, {claim_cover = true, claim_timeout = 1})
	var onlooker := asker(question(asked.generator, [criterion("Unclaimed")]))
	var is_free := func(): return (await run(onlooker)).success
	await run(holder)
	var bytes := APS.save_state()
	holder.cancel_query()
	equal(await is_free.call(), false)
	holder.release_claim()
	equal(await is_free.call(), true)
	APS.load_state(bytes)
	equal(await is_free.call(), false)
	await seconds(1.1)
	equal(await is_free.call(), true)

	holder.get_parent().position.x = 4.5
	asked.generator.radius_min = 0
	await run(holder)
	await seconds(3)
	equal(await is_free.call(), false)
	holder.release_claim_on_exit = true
	holder.cancel_query()
	equal(await is_free.call(), true)


func test_the_other_presets():
	wall(Vector3(0, 0, -3), Vector3(8, 3, 1))
	var bench := _bench(&"bench", Vector3(4, 0, 4))
	bake()
	volume(Vector3(-7, 0, 4), {radius = 2.5, override_light = true})
	var flank := (await run(_against_the_threat("flank"))).best_position
	near(rad_to_deg((flank - THREAT).angle_to(-THREAT)), 100.0, 35.0)
	var spawn := (await run(_against_the_threat("hidden_spawn"))).best_position
	check(spawn.z > -3 and absf(spawn.x) < (spawn.z + 12) * 0.48, str(spawn))
	var nook := (await run(_against_the_threat("dark_hiding_place"))).best_position
	near(nook, Vector3(-7, 0, 4), 2.5)
	equal((await run(_against_the_threat("smart_object_slot"))).best_object, bench)


func test_the_grid_and_random_generators_and_the_straight_walk_test():
	wall(Vector3(0, 0, -3), Vector3(30, 3, 1))
	bake()
	var all := {run_mode = APS.RUN_ALL_MATCHING, max_results = 500, candidates = 100}
	for kind in ["Grid", "NavmeshRandom"]:
		var result := await run(
			asker(question(generator(kind), [criterion("ReachableApprox")], all))
		)
		check(result.positions.size() > 70, kind)
		for index in result.positions.size():
			equal(result.scores[index], 1.0 if result.positions[index].z > -2.4 else 0.25, kind)


func test_eyes_are_measured_from_the_floor_and_not_the_floating_navmesh():
	wall(Vector3(0, 0, -4), Vector3(40, 1.7, 0.5))
	bake()
	var hidden := criterion("LineOfSight", {context = &"Threat", prefer_occluded = true})
	var query := asker(question(generator("Ring", {radius_max = 3}), [hidden]))
	query.set_context(&"Threat", THREAT)
	equal((await run(query)).message, "")


func test_a_guard_is_not_driven_off_the_spot_that_it_has_reached():
	var query := asker(among([4, 7], [nearest()], {keep_current_bonus = 0.2}))
	for attempt in 3:
		query.get_parent().position = (await run(query)).best_position
		equal(query.get_parent().position.x, 4.0)


func test_far_authored_cover_does_not_stop_a_query_waiting_for_the_navmesh():
	_cover_point(Vector3(100, 0, 0))
	wall()
	var query := asker(question(generator("CoverPoints")), {auto_run = true})
	await seconds(0.3)
	check(query.is_running())
	bake()
	check((await query.query_finished).success)


func test_a_run_cancelled_as_it_ends_claims_nothing():
	var asked := among([4, 7], [nearest()])
	var queries := range(3).map(func(_n): return asker(asked, {claim_cover = true}))
	queries[0].query_finished.connect(func(_result): queries[1].cancel_query())
	queries[0].run_query()
	equal((await run(queries[1])).status, APS.QUERY_INVALID)
	equal((await run(queries[2])).best_position.x, 7.0)
