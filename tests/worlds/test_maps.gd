extends "res://tests/worlds/chunks.gd"
## Navigation maps other than the world's, costs, and meshes that only the server has.


func other_map(height: float) -> RID:
	var map := NavigationServer3D.map_create()
	NavigationServer3D.map_set_active(map, true)
	region(grid(10, 3), Vector3(0, height, 0)).set_navigation_map(map)
	tree_exited.connect(func(): NavigationServer3D.free_rid(map))
	return map


func add_agent(actor: Node, map: RID):
	var agent := NavigationAgent3D.new()
	actor.add_child(agent)
	agent.set_navigation_map(map)


func test_a_query_takes_its_own_map_then_its_agents_then_the_worlds():
	region(grid(10, 3))
	var maps := [other_map(1), other_map(2)]
	await settle()
	var query := ring_asker()
	near((await run_paced(query)).best_position.y, 0.0)
	add_agent(query.get_parent(), maps[0])
	near((await run_paced(query)).best_position.y, 1.0)
	query.navigation_map = maps[1]
	near((await run_paced(query)).best_position.y, 2.0)
	configure(query, {navigation_map = get_world_3d().space, area_timeout = 0.1})
	equal((await run(query)).status, APS.QUERY_AREA_NOT_READY, "what is no map:")


func test_a_search_takes_its_own_map_then_a_searchers_agents():
	region(grid(10, 3))
	var maps := [other_map(1), other_map(2)]
	var walker := listener(Vector3(5, 0, 5))
	add_agent(walker.get_parent(), maps[0])
	await team([listener(), walker])
	await begin()
	near(search.get_cell_positions()[0].y, 1.0)
	search.navigation_map = maps[1]
	await until(func(): return is_equal_approx(search.get_cell_positions()[0].y, 2.0))


func test_walks_go_round_costly_regions_as_the_servers_do():
	var swamp := []
	for x in 3:
		for z in 4:
			var tile := slab(Vector3(4 * x, 0, 4 * z))
			if x == 1 and z < 3:
				swamp.append(tile)
	await expect_walk(8.0, "with no costs")
	var way_round := 4 + 2 * sqrt(104)
	swamp.map(func(tile): tile.travel_cost = 100)
	await expect_walk(way_round, "with a travel cost")
	var bridge := link(Vector3(1, 0, 0), Vector3(7, 0, 0))
	await expect_walk(8.0, "over a link")
	# The server misses an enter cost that comes just before the goal, so it is no judge of these.
	swamp.map(func(tile): configure(tile, {travel_cost = 1, enter_cost = 100}))
	bridge.enter_cost = 100
	await settle()
	near((await survey(Vector3.ZERO, [Vector3(8, 0, 0)]))[0].length, way_round, 0.01)


func test_a_mesh_that_is_given_to_a_nodes_region_on_the_server_counts():
	var node := slab(Vector3.ZERO)
	await settle()
	await run(ring_asker())
	NavigationServer3D.region_set_navigation_mesh(node.get_rid(), square(20))
	await settle()
	await seconds(0.5)
	await expect_walk(8.0, "on the server's mesh")


func test_a_far_region_with_no_node_leaves_a_search_alone():
	region(grid(10, 3))
	server_tile(Vector3(500, 0, 0))
	await team([listener()])
	await begin()
	equal(endings, [])
