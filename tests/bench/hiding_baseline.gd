extends RefCounted
## The hiding query as a careful game would write it with Godot's own calls.
##
## It discards a point as early as it can, so only hidden points cost a path.

const ACROSS := 16
const SPACING := 1.5
const EYES := Vector3(0, 1.55, 0)
## A point that has to move farther than this along the ground is not on the navmesh.
const MAX_SNAP := 1.0
## A path that ends farther than this from its goal did not reach it.
const ARRIVAL := 0.1

var _world: World3D
var _ray := PhysicsRayQueryParameters3D.new()


func _init(world: World3D) -> void:
	_world = world
	_ray.collision_mask = 1


## The length of the walk to each point that is hidden and can be reached.
func run(origin: Vector3, threat: Vector3) -> Dictionary[Vector3, float]:
	var map := _world.navigation_map
	var space := _world.direct_space_state
	var corner := origin - Vector3(1, 0, 1) * SPACING * (ACROSS - 1) / 2.0
	var walks: Dictionary[Vector3, float] = {}
	_ray.from = threat + EYES
	for row in ACROSS:
		for column in ACROSS:
			var sample := corner + Vector3(column, 0, row) * SPACING
			var point := NavigationServer3D.map_get_closest_point(map, sample)
			if Vector2(point.x - sample.x, point.z - sample.z).length() > MAX_SNAP:
				continue
			# A navmesh floats over the floor, which here is level with the querier.
			_ray.to = Vector3(point.x, origin.y, point.z) + EYES
			if space.intersect_ray(_ray).is_empty():
				continue
			var path := NavigationServer3D.map_get_path(map, origin, point, true)
			if not path.is_empty() and path[-1].distance_to(point) <= ARRIVAL:
				walks[point] = _length_of(path)
	return walks


func _length_of(path: PackedVector3Array) -> float:
	var length := 0.0
	for index in range(1, path.size()):
		length += path[index - 1].distance_to(path[index])
	return length
