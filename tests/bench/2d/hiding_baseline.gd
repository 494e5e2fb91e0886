extends RefCounted
## The hiding query as a careful 2D game would write it with Godot's own calls.

const Solid := preload("res://tests/bench/hiding_baseline.gd")

const M := 32.0

var _world: World2D
var _ray := PhysicsRayQueryParameters2D.new()


func _init(world: World2D) -> void:
	_world = world
	_ray.collision_mask = 1


## The length of the walk to each point that is hidden and can be reached.
func run(origin: Vector2, threat: Vector2) -> Dictionary[Vector2, float]:
	var map := _world.navigation_map
	var space := _world.direct_space_state
	var corner := origin - Vector2.ONE * Solid.SPACING * M * (Solid.ACROSS - 1) / 2.0
	var walks: Dictionary[Vector2, float] = {}
	_ray.from = threat
	for index in Solid.ACROSS * Solid.ACROSS:
		var sample := (
			corner + Vector2(index % Solid.ACROSS, index / Solid.ACROSS) * Solid.SPACING * M
		)
		var point := NavigationServer2D.map_get_closest_point(map, sample)
		_ray.to = point
		if point.distance_to(sample) > Solid.MAX_SNAP * M or space.intersect_ray(_ray).is_empty():
			continue
		var path := NavigationServer2D.map_get_path(map, origin, point, true)
		if not path.is_empty() and path[-1].distance_to(point) <= Solid.ARRIVAL * M:
			walks[point] = 0.0
			for leg in range(1, path.size()):
				walks[point] += path[leg - 1].distance_to(path[leg])
	return walks
