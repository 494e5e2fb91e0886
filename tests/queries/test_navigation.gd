extends "res://tests/queries/surveying.gd"
## Queries must see the same ground as NavigationServer3D does.


func test_agrees_with_the_server_among_crates_ramps_and_two_floors():
	build_level()
	baked(AABB(Vector3(-20, -2, -20), Vector3(40, 12, 40)))
	await settle()
	var tally := await compare_all_over(10, 100)
	check(tally.reached > 500 and tally.cut_off > 20 and tally.upstairs > 50, str(tally))


func test_agrees_with_the_server_across_regions_and_links():
	build_level()
	for corner in [Vector2(-20, -20), Vector2(0, -20), Vector2(-20, 0), Vector2(0, 0)]:
		var region := baked(AABB(Vector3(corner.x, -2, corner.y), Vector3(20, 12, 20)))
		# The two eastern regions share edges, and are joined to the western ones across a gap.
		region.position.x = 0.1 if corner.x == 0 else 0.0
	link(Vector3(-14, 0.5, 11), Vector3(-14, 3.5, 14))
	link(Vector3(14, 3.5, 14), Vector3(14, 0.5, 11), {bidirectional = false})
	link(Vector3(12, UPSTAIRS + 0.5, -7), Vector3(12, 0.5, -4))
	await settle()
	var tally := await compare_all_over(10, 100)
	check(tally.reached > 500 and tally.cut_off > 20 and tally.upstairs > 50, str(tally))


func test_regions_made_on_the_server_are_asked_through_it():
	# A U, and an island.
	for cell in [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2], [2, 1], [2, 0], [5, 0]]:
		server_tile(Vector3(2 * cell[0] + 1, 0, 2 * cell[1] + 1))
	await settle()
	var points := [Vector3(5, 0.5, 1), Vector3(11, 0, 1), Vector3(1, 0, 5)]
	var found := await survey(Vector3(1, 0, 1), points)
	near(found[0].position, Vector3(5, 0, 1))
	near(found[0].length, 2 + 2 * sqrt(10))
	equal(found[1].length, null, "the island:")
	near(found[2].length, 4.0)
	equal(found.map(func(it): return it.is_straight), [false, false, true])


func test_an_island_is_unreachable_though_the_server_gives_a_partial_path():
	slab(Vector3.ZERO)
	slab(Vector3(6, 0, 0))
	await settle()
	check(server_path(Vector3.ZERO, Vector3(6, 0, 0)).size() > 1)
	var asked := question(given([Vector3(6, 0, 0), Vector3(1, 0, 0)]), [criterion("PathLength")])
	asked.run_mode = APS.RUN_ALL_MATCHING
	equal((await run(asker(asked))).positions, PackedVector3Array([Vector3(1, 0, 0)]))


func test_vertical_range_keeps_to_the_queriers_floor():
	slab(Vector3.ZERO).navigation_mesh = square(8)
	slab(Vector3(0, UPSTAIRS, 0))
	await settle()
	for kind in ["Grid", "Ring", "NavmeshRandom"]:
		for height in [0.0, UPSTAIRS]:
			var source := generator(kind, {radius_min = 0, radius_max = 6, vertical_range = 2})
			var asked := question(source, [], {run_mode = APS.RUN_ALL_MATCHING, max_results = 999})
			var result := await run(asker(asked, {}, Vector3(0, height, 0)))
			var heights := Array(result.positions).map(func(point): return point.y)
			near(heights.min(), height, 0.005, kind)
			near(heights.max(), height, 0.005, kind)


func test_results_follow_regions_that_change_in_play():
	slab(Vector3.ZERO)
	slab(Vector3(8, 0, 0))
	await expect_walk(null, "apart")
	var middle := slab(Vector3(4, 0, 0))
	await expect_walk(8.0, "added")
	middle.enabled = false
	await expect_walk(null, "disabled")
	middle.enabled = true
	middle.navigation_layers = 2
	await expect_walk(null, "on another layer")
	middle.navigation_layers = 1
	await expect_walk(8.0, "back on the layer")
	middle.position.z = 3
	await expect_walk(4 + 2 * sqrt(5), "moved aside")
	# One change at a time: the server can lose a move that comes along with a new mesh.
	middle.position.z = 0
	await expect_walk(8.0, "moved back")
	middle.navigation_mesh = square(1.9)
	await expect_walk(8.0, "given a mesh that leaves gaps")
	middle.use_edge_connections = false
	await expect_walk(null, "without edge connections")
	middle.use_edge_connections = true
	await expect_walk(8.0, "with them again")
	middle.free()
	await expect_walk(null, "removed")


func test_results_follow_links_that_change_in_play():
	slab(Vector3.ZERO)
	slab(Vector3(8, 0, 0))
	await expect_walk(null, "apart")
	var jump := link(Vector3(6, 0, 0), Vector3(2, 0, 0))
	await expect_walk(8.0, "added")
	jump.bidirectional = false
	await expect_walk(null, "the wrong way")
	jump.bidirectional = true
	jump.position.z = 1.5
	await expect_walk(9.0, "moved")
	jump.navigation_layers = 2
	await expect_walk(null, "on another layer")
	jump.navigation_layers = 1
	await expect_walk(9.0, "back on the layer")
	jump.enabled = false
	await expect_walk(null, "disabled")
	jump.enabled = true
	await expect_walk(9.0, "enabled")
	jump.free()
	await expect_walk(null, "removed")


func test_results_follow_a_rebake():
	var region := bake()
	region.navigation_mesh.geometry_source_geometry_mode = (
		NavigationMesh.SOURCE_GEOMETRY_GROUPS_WITH_CHILDREN
	)
	add_to_group(region.navigation_mesh.geometry_source_group_name)
	await expect_walk(8.0, "in the open")
	wall(Vector3(4, 0, 0), Vector3(0.5, 3, 60))
	region.bake_navigation_mesh(false)
	await expect_walk(null, "walled off")


func test_a_region_that_never_stops_moving_does_not_hold_queries_up():
	build_level()
	baked(AABB(Vector3(-20, -2, -20), Vector3(40, 12, 40)))
	var lift := slab(Vector3(30, 0, 0))
	await settle()
	var query := asker(question(generator("Ring")))
	var results := results_of(query)
	query.run_query()
	for tick in 120:
		lift.position.y += 0.01
		await ticks(1)
		OS.delay_msec(2)
	equal(results.map(func(result): return result.success), [true])


func test_a_query_asked_as_the_level_changes_gets_the_new_level():
	var region := slab(Vector3.ZERO)
	await settle()
	var query := asker(question(generator("Ring", {radius_min = 1, radius_max = 1})))
	for level in 20:
		near((await run(query)).best_position.y, 0.5 * (level % 2), 0.005, "level %d:" % level)
		await get_tree().process_frame
		region.free()
		region = slab(Vector3(0, 0.5 * ((level + 1) % 2), 0))
