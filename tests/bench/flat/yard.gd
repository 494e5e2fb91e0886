extends Node2D
## The yard as seen from above, with one player who walks in a circle. The 3D yard is switched off.

const Yard := preload("res://tests/bench/yard.gd")

## Pixels in a metre.
const M := 32.0

var player := CharacterBody2D.new()

var _center: Vector2
var _angle := 0.0


func _init(solid: Yard) -> void:
	for box in solid.boxes():
		var shape := RectangleShape2D.new()
		shape.size = flatten(solid.boxes()[box])
		_add_body(StaticBody2D.new(), shape, flatten(box.position)).rotation = -box.rotation.y
	var disc := CircleShape2D.new()
	disc.radius = 0.5 * M
	_center = flatten(solid.walkers[0].position)
	_add_body(player, disc, _center).collision_layer = 2
	solid.process_mode = Node.PROCESS_MODE_DISABLED
	solid.add_sibling(self)


static func flatten(point: Vector3) -> Vector2:
	return Vector2(point.x, point.z) * M


func _physics_process(delta: float) -> void:
	_angle += delta * Yard.WALK_SPEED / Yard.WALK_RADIUS
	player.position = _center + Vector2.from_angle(_angle) * Yard.WALK_RADIUS * M


## Replaces 3D guards with plain 2D nodes in the same places.
func take_over(guards: Array[Node3D]) -> Array[Node2D]:
	var flat: Array[Node2D] = []
	for guard in guards:
		flat.append(Node2D.new())
		flat[-1].transform = Transform2D(flatten(-guard.basis.z).angle(), flatten(guard.position))
		add_child(flat[-1])
		guard.free()
	return flat


## Adds a navigation region for agents of half a metre, and returns its number of polygons.
func bake() -> int:
	var polygon := NavigationPolygon.new()
	polygon.agent_radius = 0.5 * M
	polygon.parsed_collision_mask = 1
	var corners := [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]
	polygon.add_outline(corners.map(func(corner): return corner * Yard.SIDE * M / 2.0))
	var geometry := NavigationMeshSourceGeometryData2D.new()
	NavigationServer2D.parse_source_geometry_data(polygon, geometry, self)
	NavigationServer2D.bake_from_source_geometry_data(polygon, geometry)
	# Boxes that nearly touch leave edges that are too short for Godot's default.
	NavigationServer2D.map_set_merge_rasterizer_cell_scale(get_world_2d().navigation_map, 0.01)
	var region := NavigationRegion2D.new()
	region.navigation_polygon = polygon
	add_child(region)
	return polygon.get_polygon_count()


func _add_body(body: PhysicsBody2D, shape: Shape2D, at: Vector2) -> PhysicsBody2D:
	var collider := CollisionShape2D.new()
	collider.shape = shape
	body.position = at
	body.add_child(collider)
	add_child(body)
	return body
