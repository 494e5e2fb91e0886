extends RefCounted
## The boxes of the benchmarks' levels, seen from above.

## Pixels in a metre.
const M := 32.0


static func flatten(point: Vector3) -> Vector2:
	return Vector2(point.x, point.z) * M


static func add(level: Node, pose: Transform3D, size: Vector3) -> void:
	var shape := RectangleShape2D.new()
	shape.size = flatten(size)
	var box := StaticBody2D.new()
	box.transform = Transform2D(flatten(pose.basis.x).angle(), flatten(pose.origin))
	add_body(level, box, shape)


static func add_body(level: Node, body: PhysicsBody2D, shape: Shape2D) -> PhysicsBody2D:
	var collider := CollisionShape2D.new()
	collider.shape = shape
	body.add_child(collider)
	level.add_child(body)
	return body


## Adds a navigation region for agents of half a metre to a square level, whose side is in metres.
## Returns its number of polygons.
static func bake(level: Node2D, side: float) -> int:
	var polygon := NavigationPolygon.new()
	polygon.agent_radius = 0.5 * M
	polygon.parsed_collision_mask = 1
	var corners := [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]
	polygon.add_outline(corners.map(func(corner): return corner * side * M / 2.0))
	var geometry := NavigationMeshSourceGeometryData2D.new()
	NavigationServer2D.parse_source_geometry_data(polygon, geometry, level)
	NavigationServer2D.bake_from_source_geometry_data(polygon, geometry)
	# Boxes that nearly touch leave edges that are too short for Godot's default.
	NavigationServer2D.map_set_merge_rasterizer_cell_scale(
		level.get_world_2d().navigation_map, 0.01
	)
	var region := NavigationRegion2D.new()
	region.navigation_polygon = polygon
	level.add_child(region)
	return polygon.get_polygon_count()
