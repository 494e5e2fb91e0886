extends "res://tests/2d/mazes.gd"
## APSGrid2D, for games with no colliders or navigation.

const ROOMS := [
	"############",
	"#....#.....#",
	"#....#.....#",
	"#....#..#..#",
	"#.......#..#",
	"############",
]


func is_cell_center(point: Vector2) -> bool:
	var at := Vector2i(point / M)
	return point.is_equal_approx(cell(at.x, at.y)) and ROOMS[at.y][at.x] == "."


func test_a_maze_gives_the_same_signals_as_colliders_and_as_a_grid():
	APS.manual_time = true
	for maze_seed in 6:
		var stories := []
		var start := PackedByteArray()
		draw_maze(maze_seed)
		populate()
		var places := (monsters + [hero]).map(func(it): return it.position)
		for build: Callable in [tile_map, grid_of]:
			var walls: Node = build.call(rows)
			for index in places.size():
				(monsters + [hero])[index].position = places[index]
			await ticks(2)
			if start.is_empty():
				await advance(0.1)
				start = APS.save_state()
			APS.load_state(start)
			story = []
			random.seed = maze_seed
			for turn in 40:
				await ticks(1)
				take_turn()
				await advance(0.5)
			stories.append(story)
			walls.free()
		check_same(stories[0], stories[1], "maze %d" % maze_seed)
		await clear_level()


func test_sight_and_cones_follow_each_edit_and_a_pit_hides_nobody():
	var grid := grid_of(ROOMS)
	var ai := guard_2d({}, cell(2, 2))
	var cone: Node = place(APSVisionCone2D.new(), Vector2.ZERO, ai.get_parent())
	var thief := player_2d(cell(7, 2))
	for row in [[true, true], [true, false], [false, true], [false, false]]:
		grid.set_cell(Vector2i(5, 2), row[0], row[1])
		cone.contains(thief.position)
		await seconds(0.5)
		equal(
			[ai.can_see(thief), cone.contains(thief.position)], [not row[1], not row[1]], str(row)
		)
	grid.position.y = M
	await seconds(0.5)
	check(not ai.can_see(thief), "the walls move with the node")
	grid.free()
	await seconds(0.5)
	check(ai.can_see(thief))


func test_it_adds_nothing_to_physics_or_navigation():
	grid_of(ROOMS)
	await run_2d(asker_2d(question(generator("Ring")), cell(2, 2)))
	await ticks(1)
	await physics_open()
	var world := get_viewport().world_2d
	equal(NavigationServer2D.map_get_regions(world.navigation_map), [])
	var ray := PhysicsRayQueryParameters2D.create(cell(3, 1), cell(8, 1))
	equal(world.direct_space_state.intersect_ray(ray), {})


func test_queries_answer_with_the_middles_of_open_cells():
	grid_of(ROOMS)
	for kind in ["find_cover", "dark_hiding_place"]:
		var query := asker_2d(preset("queries/" + kind), cell(6, 4))
		query.set_context(&"Threat", cell(1, 4))
		var result := await run_2d(query)
		check(
			result.success and is_cell_center(result.best_position),
			"%s %s" % [result.message, result.best_position]
		)
		equal(await seen_from(cell(1, 4), result.best_position), false, kind)


func seen_from(from: Vector2, point: Vector2) -> bool:
	var ai := guard_2d({}, from)
	ai.look_at(point)
	await ticks(2)
	await physics_open()
	return ai.get_visibility_at(point) > 0


func test_a_search_goes_from_cell_to_cell_and_finds_the_player():
	APS.manual_time = true
	grid_of(ROOMS)
	var paths: AStarGrid2D = configure(AStarGrid2D.new(), {region = Rect2i(0, 0, 12, 6)})
	paths.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
	paths.update()
	for index in 72:
		paths.set_point_solid(
			Vector2i(index % 12, floori(index / 12.0)), "".join(ROOMS)[index] == "#"
		)
	var ai := guard_2d({eye_direction_mode = APS.EYE_MOVEMENT}, cell(1, 4))
	var thief := player_2d(cell(6, 4))
	var search := APSSearch2D.new()
	add_child(search)
	search.add_searcher(ai)
	await ticks(1)
	await advance(2)
	thief.position = cell(10, 4)
	await advance(1)
	search.begin(thief)
	for turn in 60:
		await ticks(1)
		await advance(0.5)
		if not search.is_searching():
			break
		check(is_cell_center(search.next_point(ai)), str(search.next_point(ai)))
		var path := paths.get_id_path(ai.global_position / M, search.next_point(ai) / M)
		if path.size() > 1:
			ai.get_parent().position = cell(path[1].x, path[1].y)
	check(ai.can_see(thief))


func test_sound_comes_round_through_the_gap():
	grid_of(ROOMS)
	add_child(configure(APSAcoustics.new(), {wall_transmission = 0}))
	var ai := guard_2d({}, cell(3, 1))
	await ticks(3)
	APS.emit_sound_at_location_2d(cell(7, 1), preset("sounds/gunshot"))
	await seconds(0.5)
	near(ai.get_last_sound().heard_from, Vector2(5, 4) * M, M)


func test_it_copies_an_astar_grid():
	var paths: AStarGrid2D = configure(
		AStarGrid2D.new(), {region = Rect2i(-2, -2, 5, 5), cell_size = Vector2(64, 48)}
	)
	var grid: APSGrid2D = place(APSGrid2D.new(), Vector2.ZERO)
	await one_error(["update()"], grid.copy_astar_grid.bind(paths))
	paths.update()
	paths.set_point_solid(Vector2i(-1, 2))
	grid.copy_astar_grid(paths)
	equal(grid.cell_size, paths.cell_size)
	equal([-1, 0, 3].map(func(x): return grid.blocks_walking(Vector2i(x, 2))), [true, false, true])
	equal([-1, 0, 3].map(func(x): return grid.blocks_sight(Vector2i(x, 2))), [true, false, false])


func test_it_copies_a_moved_square_or_isometric_tile_map():
	for shape in [TileSet.TILE_SHAPE_SQUARE, TileSet.TILE_SHAPE_ISOMETRIC]:
		var layer := tile_map(ROOMS)
		configure(
			layer, {collision_enabled = false, position = Vector2(300, 70), scale = Vector2(2, 2)}
		)
		configure(
			layer.tile_set, {tile_shape = shape, tile_layout = TileSet.TILE_LAYOUT_DIAMOND_DOWN}
		)
		var grid: APSGrid2D = place(APSGrid2D.new(), Vector2.ZERO)
		grid.copy_tile_map(layer, func(at): return layer.get_cell_atlas_coords(at).x == TILES["#"])
		var middle := func(x, y): return layer.to_global(layer.map_to_local(Vector2i(x, y)))
		equal(await seen_from(middle.call(3, 2), middle.call(7, 2)), false)
		equal(await seen_from(middle.call(3, 4), middle.call(7, 4)), true)
		await clear_level()


func test_bad_input_is_one_error_and_loses_nothing():
	var grid := grid_of(ROOMS)
	var layer := tile_map(["..."])
	await one_error(["at most 1048576 cells"], grid.set_cell.bind(Vector2i(2000, 2000), true, true))
	await one_error(["cell_size"], grid.set.bind("cell_size", Vector2(0, 8)))
	await one_error(["AStarGrid2D"], grid.copy_astar_grid.bind(null))
	await one_error(["is_wall"], grid.copy_tile_map.bind(layer, Callable()))
	await one_error(["bool"], grid.copy_tile_map.bind(layer, func(_at): return "yes"))
	layer.tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON
	await one_error(["diamond"], grid.copy_tile_map.bind(layer, func(_at): return true))
	equal([grid.blocks_sight(Vector2i(5, 2)), grid.cell_size], [true, Vector2(M, M)])
