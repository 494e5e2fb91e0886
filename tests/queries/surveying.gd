extends "res://tests/queries/asking.gd"
## The words for building navigation maps, and for comparing queries with the server.

const UPSTAIRS := 4.0

var random := RandomNumberGenerator.new()


class Given:
	extends APSEqsCustomGenerator
	var points := []

	func _generate(_center):
		return points


## A yard of crates, with a ramp to an upper floor and two platforms that cannot be climbed.
func build_level():
	random.seed = 5
	wall(Vector3(0, -1, 0), Vector3(40, 1, 40))
	wall(Vector3(8, UPSTAIRS - 0.3, -12), Vector3(20, 0.3, 12))
	var ramp := wall(Vector3(-6.9, UPSTAIRS / 2 - 0.3, -12), Vector3(sqrt(116), 0.3, 4))
	ramp.rotation.z = atan2(UPSTAIRS, 10)
	for x in [-14, 14]:
		wall(Vector3(x, 0, 16), Vector3(7, 3, 6))
	for crate in 30:
		var at := Vector3(random.randf_range(-18, 18), 0, random.randf_range(-8, 9))
		var size := Vector3(random.randf_range(0.5, 4), 2, random.randf_range(0.5, 2))
		wall(at, size).rotation.y = random.randf() * TAU


## A region baked from the part of the level that is within these bounds.
func baked(bounds: AABB) -> NavigationRegion3D:
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	mesh.border_size = 2
	mesh.edge_max_error = 1
	mesh.filter_baking_aabb = bounds.grow(mesh.border_size)
	var geometry := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(mesh, geometry, self)
	NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)
	return place(configure(NavigationRegion3D.new(), {navigation_mesh = mesh}))


func square(half_side: float) -> NavigationMesh:
	var mesh := NavigationMesh.new()
	var corners := [Vector3(-1, 0, -1), Vector3(1, 0, -1), Vector3(1, 0, 1), Vector3(-1, 0, 1)]
	mesh.vertices = corners.map(func(corner): return corner * half_side)
	mesh.add_polygon([0, 1, 2, 3])
	return mesh


## A region 4 m square.
func slab(at: Vector3) -> NavigationRegion3D:
	return place(configure(NavigationRegion3D.new(), {navigation_mesh = square(2)}), at)


## A region 2 m square that has no node.
func server_tile(at: Vector3):
	var region := NavigationServer3D.region_create()
	NavigationServer3D.region_set_transform(region, Transform3D(Basis(), at))
	NavigationServer3D.region_set_navigation_mesh(region, square(1))
	NavigationServer3D.region_set_map(region, get_world_3d().navigation_map)
	tree_exiting.connect(func(): NavigationServer3D.free_rid(region))


## A GridMap of 2 m cells, with item 0, which fills a cell, in each of these.
func tiled(cells: Array, settings := {}) -> GridMap:
	var library := MeshLibrary.new()
	library.create_item(0)
	library.set_item_navigation_mesh(0, square(1))
	var grid := GridMap.new()
	configure(grid, {mesh_library = library, bake_navigation = true, cell_center_y = false})
	place(configure(grid, settings))
	for cell in cells:
		grid.set_cell_item(cell, 0)
	return grid


## The cells of a square floor that reaches this many cells each way.
func cells_out_to(reach: int) -> Array:
	var cells := []
	for x in range(-reach, reach):
		for z in range(-reach, reach):
			cells.append(Vector3i(x, 0, z))
	return cells


func link(start: Vector3, end: Vector3, settings := {}) -> NavigationLink3D:
	var made = configure(NavigationLink3D.new(), {start_position = start, end_position = end})
	return place(configure(made, settings))


## The server takes changes in on threads of its own, so this waits in real time as well.
func settle():
	var map := get_world_3d().navigation_map
	var quiet := 0
	while quiet < 15:
		var before := NavigationServer3D.map_get_iteration_id(map)
		OS.delay_msec(10)
		await ticks(1)
		var is_same := before > 0 and before == NavigationServer3D.map_get_iteration_id(map)
		if is_same and NavigationServer3D.map_get_closest_point_owner(map, Vector3.ZERO).is_valid():
			quiet += 1
		else:
			quiet = 0


func given(points: Array) -> Given:
	return configure(Given.new(), {points = points, vertical_range = 10})


## For each point in turn: where a query puts it, and what it makes of the walk there.
func survey(from: Vector3, points: Array) -> Array:
	# With no weights every score ties, and the results keep their order.
	var unscored := {purpose = APS.PURPOSE_SCORE_ONLY, weight = 0}
	var tests := [criterion("PathLength", unscored), criterion("ReachableApprox", unscored)]
	var settings := {run_mode = APS.RUN_ALL_MATCHING, candidates = 999, max_results = 999}
	var asked := question(given(points), tests, settings)
	asked.max_path_length = 1000
	var result := await run(asker(asked, {}, from))
	equal(result.positions.size(), points.size(), result.message)
	var found := []
	for index in result.positions.size():
		var marks := result.get_breakdown(index)
		var entry := {position = result.positions[index], length = marks[0].get("measure")}
		entry.is_straight = marks[1].raw == 1
		found.append(entry)
	return found


func server_nearest(point: Vector3) -> Vector3:
	return NavigationServer3D.map_get_closest_point(get_world_3d().navigation_map, point)


func server_path(from: Vector3, to: Vector3) -> PackedVector3Array:
	return NavigationServer3D.map_get_path(get_world_3d().navigation_map, from, to, true)


## The length of the server's path, or null if it stops short.
func server_length(from: Vector3, to: Vector3):
	var path := server_path(from, to)
	if path.is_empty() or path[-1].distance_to(to) > 0.01:
		return null
	var length := 0.0
	for index in path.size() - 1:
		length += path[index].distance_to(path[index + 1])
	return length


## The walk from the origin to 8 m east must be this long, to us and to the server.
func expect_walk(length, what: String):
	await settle()
	var found: Dictionary = (await survey(Vector3.ZERO, [Vector3(8, 0, 0)]))[0]
	var theirs = server_length(Vector3.ZERO, found.position)
	if length == null:
		equal([found.length, theirs], [null, null], what)
	else:
		near(found.length, length, 0.01, what)
		near(theirs, length, 0.05 * length, what + ", to the server,")


## A seeded point within about a metre of the ground, on any floor.
func somewhere() -> Vector3:
	var low := Vector3(-20, -1, -20)
	var point := low + Vector3(random.randf() * 40, random.randf() * 6, random.randf() * 40)
	return point if point.distance_to(server_nearest(point)) < 1 else somewhere()


## Compares so many points from each of so many starts, and counts the kinds that it met.
func compare_all_over(starts: int, points_each: int) -> Dictionary:
	var tally := {reached = 0, cut_off = 0, upstairs = 0}
	var worst := {gap = 0.0, longest = 0.0, shortest = INF}
	for start in starts:
		var from := server_nearest(somewhere())
		var points := range(points_each).map(func(_index): return somewhere())
		var found := await survey(from, points)
		for index in found.size():
			var to := server_nearest(points[index])
			var ours = found[index].length
			var theirs = server_length(from, to)
			var what := "from %s to %s: %s m, and %s m to the server" % [from, to, ours, theirs]
			near(found[index].position, to, 0.05, "projecting %s" % points[index])
			worst.gap = maxf(worst.gap, to.distance_to(found[index].position))
			check((ours == null) == (theirs == null), what)
			if ours != null and theirs != null:
				check(ours <= theirs * 1.05 and ours >= from.distance_to(to) - 0.01, what)
				worst.longest = maxf(worst.longest, ours / theirs)
				worst.shortest = minf(worst.shortest, ours / theirs)
			tally["cut_off" if theirs == null else "reached"] += 1
			tally.upstairs += int(to.y > UPSTAIRS)
	print("Against the server: ", tally, " ", worst)
	return tally
