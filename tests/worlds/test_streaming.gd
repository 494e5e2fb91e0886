extends "res://tests/worlds/chunks.gd"
## Queries and searches in levels that load, unload and change.


func test_a_search_and_generated_cover_outlive_far_chunks():
	wall(Vector3(0, 0, -4))
	bake()
	var chunks := range(3).map(func(it): return region(grid(2, 4), Vector3(200 + 10 * it, 0, 0)))
	await team([listener()], Vector3(0, 0, 8))
	await begin()
	var query := asker(question(generator("CoverPoints")))
	for chunk in chunks:
		await get_tree().process_frame
		chunk.queue_free()
		check((await run(query)).success, "no cover")
		near(total(), 1.0, 0.01, "probability:")
	equal(endings, [])


func test_a_navmesh_that_is_edited_every_fifth_tick_is_copied():
	var mesh := grid(110, 1.5)
	region(mesh)
	await settle()
	var edit := func():
		if Engine.get_physics_frames() % 5 == 0:
			var points := mesh.vertices
			points[0].y = 0.001 * (Engine.get_physics_frames() % 97)
			mesh.vertices = points
			mesh.emit_changed()
	get_tree().physics_frame.connect(edit)
	for lap in 3:
		var result := await run_paced(ring_asker())
		check(result.success, result.message)
	get_tree().physics_frame.disconnect(edit)


func test_a_query_never_answers_on_the_level_before():
	var old: Node3D = place(Node3D.new())
	region(grid(60, 2), Vector3.ZERO, {}, old)
	var lift = region(grid(1, 2), Vector3(100, 0, 0), {}, old)
	await settle()
	for tick in 40:
		lift.position.y += 0.01
		near((await run_paced(ring_asker())).best_position.y, 0.0)
	old.free()
	region(grid(70, 2), Vector3(0, 2, 0))
	near((await run_paced(ring_asker(Vector3(0, 2, 0)))).best_position.y, 2.0)


func test_a_query_waits_for_the_chunk_that_came_with_its_asker():
	region(grid(4, 2))
	await settle()
	await run(ring_asker())
	region(grid(30, 1), Vector3(300, 0, 0))
	var result := await run_paced(ring_asker(Vector3(300, 0, 0)))
	check(result.success, result.message)


func test_a_query_does_not_wait_for_far_changes():
	region(grid(20, 2))
	var far_link := link(Vector3(400, 0, 0), Vector3(404, 0, 0))
	await settle()
	var query := ring_asker()
	await run(query)
	region(grid(200, 1), Vector3(400, 0, 0))
	far_link.enabled = false
	for lap in 30:
		OS.delay_msec(10)
		query.run_query()
		await ticks(1)
		check(not query.is_running(), "it waited on tick %d" % lap)


func test_a_running_query_does_not_answer_on_a_chunk_that_has_gone():
	var chunk = region(grid(2, 2), Vector3(5, 0, 0))
	region(grid(2, 2), Vector3(-9, 0, 0))
	await settle()
	var query := asker(question(generator("Ring"), [nearest()]), {claim_cover = true})
	check((await run(query)).best_position.x > 0)
	APS.query_budget = 10
	var results := results_of(query)
	query.run_query()
	await ticks(5)
	chunk.free()
	await until(func(): return results.size() > 0)
	check(results[0].success and results[0].best_position.x < 0, str(results[0].best_position))


func test_waiting_queries_keep_to_the_budget():
	APS.query_budget = 100
	var queries := range(30).map(func(_index): return ring_asker())
	for query in queries:
		query.area_timeout = 0
		query.run_query()
	await ticks(1)
	var running := queries.filter(func(query): return query.is_running()).size()
	check(running in range(20, 30), "%d are still running" % running)


func test_a_query_whose_asker_changes_world_starts_again_there():
	var view := SubViewport.new()
	view.own_world_3d = true
	add_child(view)
	region(grid(30, 2), Vector3.ZERO, {}, view)
	region(grid(30, 2), Vector3(0, 1, 0))
	var tests := [criterion("LineOfSight")]
	var query := asker(question(generator("Ring"), tests, {run_mode = APS.RUN_ALL_MATCHING}))
	query.get_parent().reparent(view)
	await settle()
	near((await run_paced(query)).best_position.y, 0.0)
	APS.query_budget = 50
	var results := results_of(query)
	query.run_query()
	await ticks(2)
	query.get_parent().reparent(self)
	view.free()
	await until(func(): return results.size() > 0)
	near(results[0].best_position.y, 1.0)


func test_spots_are_found_where_they_have_moved_to():
	var shelf: Node3D = place(Node3D.new(), Vector3(500, 0, 0))
	var point: APSCoverPoint = place(APSCoverPoint.new(), Vector3.ZERO, shelf)
	var bench: APSSmartObject = place(APSSmartObject.new(), Vector3(0, 0, 300))
	var slot: Marker3D = place(Marker3D.new(), Vector3.ZERO, bench)
	var cover := asker(question(generator("CoverPoints", {use_generated = false})))
	var seat := asker(question(generator("SmartObjects")))
	equal([(await run(cover)).success, (await run(seat)).success], [false, false])
	shelf.position.x = 5
	slot.position.z = -295
	equal([(await run(cover)).best_object, (await run(seat)).best_slot], [point, slot])
	remove_child(shelf)
	bench.position.x = 100
	equal([(await run(cover)).success, (await run(seat)).success], [false, false])
	add_child(shelf)
	equal((await run(cover)).best_object, point)


func test_far_spots_cost_a_query_nothing():
	for index in 3000:
		place(APSCoverPoint.new(), Vector3(100 + index, 0, 0))
	place(APSCoverPoint.new(), Vector3(5, 0, 0))
	APS.query_budget = 100
	var query := asker(question(generator("CoverPoints", {use_generated = false})))
	query.run_query()
	await ticks(1)
	check(query.has_result(), "it needed more than one tick's budget")


func test_a_query_straight_after_a_rebake_answers_on_the_new_mesh():
	var node = region(grid(20, 2))
	await settle()
	var query := ring_asker()
	for height in [1.0, 2.0]:
		await run_paced(query)
		var mesh := grid(20, 2)
		mesh.vertices = Array(mesh.vertices).map(func(point): return point + Vector3.UP * height)
		node.navigation_mesh = mesh
		near((await run_paced(query)).best_position.y, height)
		await settle()
