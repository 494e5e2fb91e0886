extends "res://tests/search/searching.gd"
## Where searchers are sent, how a search ends, and what may happen in the middle of one.

const GOLDEN := "res://tests/memory/golden/version_2.save"


func squad() -> Array:
	return [-1, 0, 1].map(func(x): return guard({}, Vector3(x, 0, 18)))


func test_searchers_spread_out_to_points_that_they_can_reach():
	build_level()
	baked(AABB(Vector3(-20, -1, -20), Vector3(40, 10, 40)))
	var searchers := squad()
	await team(searchers)
	search.begin(thief)
	equal(search.next_point(searchers[0]), Vector3.ZERO, "at first, the last known position:")
	for second in 6:
		await seconds(1.0)
		var points := searchers.map(search.next_point)
		for index in 3:
			check(points[index].distance_to(points[index - 1]) >= 4.0, str(points))
			var from: Vector3 = searchers[index].global_position
			var map := get_world_3d().navigation_map
			near(
				NavigationServer3D.map_get_path(map, from, points[index], true)[-1],
				points[index],
				0.1
			)


func test_they_find_someone_hidden_behind_a_wall():
	wall(Vector3(10, 0, -10), Vector3(4, 3, 0.5))
	bake()
	var searchers := squad()
	await team(searchers)
	thief.position = Vector3(10, 0, -11)
	await begin()
	equal([search.is_searching(), search.get_target()], [true, thief])
	await walk_the_team(searchers, 40.0)
	equal([endings, search.is_searching(), total()], [[true], false, 0.0])
	equal(search.next_point(searchers[0]), searchers[0].get_parent().position)


func test_it_gives_up_in_game_time_since_the_last_clue():
	bake()
	var searcher := listener()
	await team([searcher], Vector3.ZERO, {give_up_time = 5.0})
	search.begin(thief)
	await seconds(4.0)
	searcher.report_target(thief, 0.3, Vector3.ONE)
	await seconds(4.0)
	get_tree().paused = true
	await seconds(10.0)
	get_tree().paused = false
	await seconds(0.8)
	equal(endings, [])
	await seconds(0.4)
	equal(endings, [false])


func test_it_ends_when_nowhere_is_left_unless_the_target_could_be_lying_low():
	slab(Vector3(0, 0, -6))
	await team([guard()], Vector3(0, 0, -6), {target_height = 0.2})
	wall(Vector3(0, 0, -3.7), Vector3(8, 1.0, 0.1))
	await begin()
	await seconds(10.0)
	equal(endings, [])
	search.target_height = 1.5
	await until(func(): return endings == [false])


func test_a_rebake_keeps_the_probability_and_opens_the_way():
	var door := wall(Vector3(2, 0, 0), Vector3(0.1, 3, 40))
	bake()
	await team([listener()], Vector3(-2, 0, 0))
	await begin()
	await seconds(5.0)
	var far_side := func(at): return at.x > 2
	equal(total(far_side), 0.0)
	door.free()
	bake()
	await settle()
	await until(func(): return total(far_side) > 0.05)
	near(total(), 1.0, 0.001)
	check(total(func(at): return at.x < -8) > 0.05, "what had spread is still there")


func test_a_grid_map_is_searched_even_while_its_cells_change():
	ground()
	wall(Vector3(10, 0, -10), Vector3(4, 3, 0.5))
	var grid := tiled(cells_out_to(10))
	var searchers := squad()
	await team(searchers)
	thief.position = Vector3(10, 0, -11)
	await begin()
	for tick in 20:
		grid.set_cell_item(Vector3i(tick - 10, 0, 9), GridMap.INVALID_CELL_ITEM)
		await ticks(1)
	await walk_the_team(searchers, 40.0)
	equal(endings, [true])


func test_regions_made_on_the_server_cannot_be_searched():
	server_tile(Vector3.ZERO)
	await team([listener()])
	search.begin(thief)
	await one_error(["APSSearch", "made on the server"], seconds.bind(0.5))
	equal(endings, [false])


func test_a_freed_searcher_target_or_search_is_no_trouble():
	bake()
	var searchers := [listener(), listener()]
	await team(searchers)
	await begin()
	searchers.pop_back().get_parent().free()
	await seconds(1.0)
	equal(endings, [])
	search.remove_searcher(searchers[0])
	await ticks(2)
	equal(endings, [false])

	search.add_searcher(searchers[0])
	await begin()
	thief.free()
	await ticks(2)
	equal(endings, [false, false])

	await team(searchers, Vector3.ZERO, {give_up_time = 0.5})
	search.search_ended.connect(func(_found): search.begin(thief), CONNECT_ONE_SHOT)
	await begin()
	await until(func(): return endings.size() == 3)
	check(search.is_searching(), "a handler may begin again")
	search.free()
	await seconds(1.0)


func test_stopping_is_silent_and_hiding_the_target_ends_nothing():
	bake()
	await team([listener()])
	await begin()
	thief.get_node("APSTarget").enabled = false
	await seconds(1.0)
	check(search.is_searching())
	search.stop()
	await ticks(2)
	equal([endings, search.is_searching()], [[], false])


func test_searches_share_a_budget_and_none_starves():
	bake()
	var usual := APS.search_budget
	var waits := []
	for budget in [0, 20]:
		APS.search_budget = budget
		var searches := []
		for index in 3:
			await team([listener()])
			searches.append(search)
		searches.map(func(each): each.begin(each.get_meta("thief")))
		var began := Engine.get_physics_frames()
		var is_ready := func(each): return each.get_probability_at(Vector3.ZERO) > 0.0
		await until(func(): return searches.all(is_ready))
		waits.append(Engine.get_physics_frames() - began)
		searches.map(func(each): each.free())
	APS.search_budget = usual
	# Cutting the floor up and joining the pieces each overdraw so small a budget.
	check(waits[0] == 1 and waits[1] >= 2 * 3, str(waits))


func test_a_save_holds_a_search():
	var searcher := await start_a_search_to_save()
	var before := [search.get_cell_probabilities(), search.next_point(searcher)]
	var bytes := APS.save_state()
	search.stop()
	var idle := APS.save_state()
	equal(APS.load_state(bytes), OK)
	equal([search.get_target(), search.next_point(searcher)], [thief, before[1]])
	await until(func(): return total() > 0.0)
	var after := search.get_cell_probabilities()
	check(range(after.size()).all(func(cell): return absf(after[cell] - before[0][cell]) < 1e-5))
	equal(APS.load_state(idle), OK)
	equal([search.is_searching(), endings], [false, []])


func test_the_golden_save_holds_a_search():
	bake()
	var searcher := listener()
	await team([], Vector3.ZERO, {target_speed = 0.0})
	equal(APS.load_state(FileAccess.get_file_as_bytes(GOLDEN)), OK)
	await until(func(): return total() > 0.0)
	equal(search.get_target(), thief)
	near(total_near(Vector3(-6, 0, 3), 9.0), 1.0)
	check(total_near(Vector3(-6, 0, 3), 1.5) < 0.5, "it had spread")
	check(search.next_point(searcher).x < 3.0, "and its searcher came with it")


func start_a_search_to_save() -> APSPerception:
	bake()
	var searcher := listener()
	await team([searcher], Vector3(-6, 0, 3))
	await begin()
	await seconds(2.0)
	search.target_speed = 0.0
	await seconds(1.5)
	return searcher


func test_bad_calls_say_what_to_do():
	bake()
	await team([])
	var stranger := guard()
	await one_error(["APSSearch.begin", "add_searcher"], search.begin.bind(thief))
	await one_error(["next_point", "add_searcher"], search.next_point.bind(stranger))
	await one_error(["add_searcher", "APSPerception"], search.add_searcher.bind(thief))
	search.add_searcher(stranger)
	await one_error(["APSSearch.begin", "report_target"], search.begin.bind(thief))
	await one_error(["get_probability_at", "finite"], search.get_probability_at.bind(Vector3.INF))
	get_node("Region").free()
	stranger.report_target(thief, 0.3, Vector3.ZERO)
	await ticks(5)
	search.begin(thief)
	await one_error(["APSSearch", "NavigationRegion3D"], seconds.bind(2.0))
	equal(endings, [false])
