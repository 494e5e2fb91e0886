extends "res://tests/queries/surveying.gd"
## A GridMap's cells are copied like any other region.


func _generated_cover() -> APSEqsResult:
	var all := {run_mode = APS.RUN_ALL_MATCHING, max_results = 64}
	return await run(asker(question(generator("CoverPoints"), [criterion("CoverQuality")], all)))


## A floor with holes, of three kinds of tile that are turned every way.
func _patchwork() -> GridMap:
	random.seed = 3
	var grid := tiled([], {cell_size = Vector3(3, 1, 3), cell_scale = 1.5, cell_center_x = false})
	# A whole tile that is modelled one cell away, and half a tile.
	var library := grid.mesh_library
	var meshes := [square(1), square(1)]
	meshes[0].vertices = Array(meshes[0].vertices).map(func(at): return at - Vector3(2, 0, 0))
	meshes[1].clear_polygons()
	meshes[1].add_polygon([0, 1, 2])
	var shifts := [Transform3D(Basis(), Vector3(2, 0, 0)), Transform3D(Basis(Vector3.UP, PI / 2))]
	for item in [1, 2]:
		library.create_item(item)
		library.set_item_navigation_mesh(item, meshes[item - 1])
		library.set_item_navigation_mesh_transform(item, shifts[item - 1])
	for cell in cells_out_to(5):
		var turn := Basis(Vector3.UP, PI / 2 * random.randi_range(0, 3))
		var item: int = [GridMap.INVALID_CELL_ITEM, 0, 1, 1, 2][random.randi_range(0, 4)]
		grid.set_cell_item(cell, item, grid.get_orthogonal_index_from_basis(turn))
	return grid


## Only a copy has borders to find cover along.
func _expect_a_copy():
	wall(Vector3.ZERO, Vector3(60, 3, 0.6))
	# A copy that differs from the server is given up after 30 ticks.
	await ticks(40)
	var result := await _generated_cover()
	check(result.success, result.message)


func test_it_agrees_with_the_server_however_its_tiles_are_turned():
	_patchwork()
	await settle()
	var tally := await compare_all_over(5, 60)
	check(tally.reached > 100, str(tally))
	await _expect_a_copy()


# The server's smoothing can cut across a hole in this floor, so its lengths are no guide.
func test_turned_and_moved_it_has_the_servers_ground_and_the_same_walks():
	var grid := _patchwork()
	var map := get_world_3d().navigation_map
	# So that tiles which touch only at a corner are apart.
	NavigationServer3D.map_set_use_edge_connections(map, false)
	# Godot joins no edges that rounding puts on either side of a line of its merge grid.
	grid.position = Vector3.ONE * 0.1125
	await settle()
	var from := grid.to_local(server_nearest(Vector3(0, 0, 10)))
	var points := range(100).map(func(_index): return grid.to_local(somewhere()))
	var before := await survey(grid.to_global(from), points.map(grid.to_global))
	grid.transform = Transform3D(Basis(Vector3.UP, 0.4), Vector3(1.3, 0.7, -2.1))
	await settle()
	var after := await survey(grid.to_global(from), points.map(grid.to_global))
	for index in points.size():
		var to := server_nearest(grid.to_global(points[index]))
		near(after[index].position, to)
		equal(after[index].length == null, server_length(grid.to_global(from), to) == null)
		if before[index].length != null:
			near(after[index].length, before[index].length, 0.01)
	check(after.any(func(it): return it.length == null) and after.any(func(it): return it.length))
	await _expect_a_copy()
	NavigationServer3D.map_set_use_edge_connections(map, true)


func test_results_follow_cells_that_change_in_play():
	var cells := range(5).map(func(x): return Vector3i(x, 0, 0))
	var grid := tiled(cells, {cell_center_x = false, cell_center_z = false})
	await expect_walk(8.0, "whole")
	grid.set_cell_item(cells[2], GridMap.INVALID_CELL_ITEM)
	await expect_walk(null, "with a hole")
	grid.set_cell_item(cells[2], 0)
	await expect_walk(8.0, "mended")
	grid.position.x = 1.5
	await expect_walk(7.5, "moved")
	var map := get_world_3d().navigation_map
	var door := NavigationServer3D.map_get_closest_point_owner(map, Vector3(3.5, 0, 0))
	NavigationServer3D.region_set_enabled(door, false)
	await expect_walk(null, "with a cell switched off on the server")


func test_thousands_of_cells_have_generated_cover():
	ground()
	var cells := cells_out_to(25)
	cells.erase(Vector3i(0, 0, -2))
	tiled(cells)
	wall(Vector3(1, 0, -3), Vector3(1.2, 2.5, 1.2))
	await settle()
	var result := await _generated_cover()
	check(result.positions.size() >= 4, result.message)
	for index in result.positions.size():
		check(result.positions[index].distance_to(Vector3(1, 0, -3)) < 2.0)
		equal(result.scores[index], 1.0)
