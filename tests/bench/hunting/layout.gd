extends Node3D
## A seeded level for hunts: a cluttered yard, a house of rooms, or a warehouse. Firefights
## also have an arena.

const Boxes := preload("res://tests/bench/boxes.gd")

const NAMES := ["Yard", "Rooms", "Warehouse"]
const SIDE := 60.0
const WALL_HEIGHT := 3.0

var _random := RandomNumberGenerator.new()


func _init(layout: String) -> void:
	_random.seed = layout.hash()
	Boxes.add(self, Vector3(0, -1, 0), Vector3(SIDE, 1, SIDE))
	call("_build_" + layout.to_lower())


func bake() -> void:
	var region := NavigationRegion3D.new()
	region.navigation_mesh = NavigationMesh.new()
	var mesh := region.navigation_mesh
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	var geometry := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(mesh, geometry, self)
	NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)
	add_child(region)
	var has_arrived := false
	while not has_arrived:
		await NavigationServer3D.map_changed
		var nearest := NavigationServer3D.map_get_closest_point_owner(_map(), Vector3.ZERO)
		has_arrived = nearest == region.get_rid()


## The walk between two points of the floor, or nothing if the second is not on open ground.
func path(from: Vector3, to: Vector3) -> PackedVector3Array:
	var points := NavigationServer3D.map_get_path(_map(), from, to, true)
	for index in points.size():
		points[index].y = 0.0
	var arrives := not points.is_empty() and points[-1].distance_to(to * Vector3(1, 0, 1)) < 0.3
	return points if arrives else PackedVector3Array()


## The walk that gets as near as it can.
func path_toward(from: Vector3, to: Vector3) -> PackedVector3Array:
	return path(from, NavigationServer3D.map_get_closest_point(_map(), to))


## Whether someone crouching at `spot` is hidden from someone standing at `watcher`.
func is_hidden(spot: Vector3, watcher: Vector3) -> bool:
	return is_blocked(watcher + Vector3.UP * 1.6, spot + Vector3.UP)


## Whether there is something to crouch against.
func has_cover(spot: Vector3) -> bool:
	var is_walled := func(side):
		return is_blocked(spot + Vector3.UP, spot + Vector3.UP + side * 1.2)
	return [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK].any(is_walled)


## From how many of 16 points 6 m around it someone crouching there is hidden.
func concealment(spot: Vector3) -> int:
	var around := func(index): return spot + Vector3.RIGHT.rotated(Vector3.UP, index * TAU / 16) * 6
	return range(16).filter(func(index): return is_hidden(spot, around.call(index))).size()


func is_blocked(from: Vector3, to: Vector3) -> bool:
	var ray := PhysicsRayQueryParameters3D.create(from, to, 1)
	return not get_world_3d().direct_space_state.intersect_ray(ray).is_empty()


func _map() -> RID:
	return get_world_3d().navigation_map


## Boxes like the benchmark yard's, at the same density.
func _build_yard() -> void:
	for index in 180:
		var size := Boxes.any_size(_random)
		Boxes.add(self, _anywhere(), size, _random.randf() * TAU)


## Six rooms by six, with a door in two walls out of three, and some furniture.
func _build_rooms() -> void:
	const ROOM := 10.0
	for line in range(1, 6):
		for room in 6:
			for yaw in [0.0, PI / 2.0]:
				var start := Vector3(room * ROOM - SIDE / 2, 0, line * ROOM - SIDE / 2)
				var door := _random.randf_range(2.0, 8.0)
				var gap := 1.2 if _random.randf() < 0.67 else 0.0
				for span in [Vector2(0, door - gap), Vector2(door + gap, ROOM)]:
					var middle: Vector3 = start + Vector3.RIGHT * (span.x + span.y) / 2.0
					var size := Vector3(span.y - span.x, WALL_HEIGHT, 0.3)
					Boxes.add(self, middle.rotated(Vector3.UP, yaw), size, yaw)
	_add_crates(50)


## Open ground, with low walls, high walls and pillars.
func _build_arena() -> void:
	const SIZES := [Vector3(3, 1.2, 0.5), Vector3(4, 2.5, 0.5), Vector3(1.2, 3, 1.2)]
	for index in 75:
		Boxes.add(self, _anywhere(), SIZES[index % 3], _random.randi() % 4 * PI / 4)


## Long racks with aisles between them, and pallets left about.
func _build_warehouse() -> void:
	for row in 11:
		var x := -SIDE / 2 + 3.0
		while x < SIDE / 2 - 8.0:
			var length := minf(_random.randf_range(8, 16), SIDE / 2 - 3.0 - x)
			Boxes.add(
				self, Vector3(x + length / 2, 0, row * 5.0 - 25.0), Vector3(length, WALL_HEIGHT, 1)
			)
			x += length + 3.0
	_add_crates(50)


func _add_crates(count: int) -> void:
	for index in count:
		Boxes.add(self, _anywhere(), Vector3(1.3, 1.4, 1.3), _random.randf() * TAU)


func _anywhere() -> Vector3:
	return Vector3(_random.randf() - 0.5, 0, _random.randf() - 0.5) * SIDE
