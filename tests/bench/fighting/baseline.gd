extends RefCounted
## The `fighting_cover` and `flee` presets as a careful game would write them in GDScript.
##
## Cover is found once and kept. A point is discarded as early as it can be, so only those that pass
## cost a path.

const EYES := Vector3(0, 1.62, 0)
const FLAT := Vector3(1, 0, 1)
## Points of a crouched body, to the side and up.
const OUTLINE: Array[Vector2] = [
	Vector2(0, 1.05), Vector2(-0.3, 0.88), Vector2(0.3, 0.88), Vector2(0, 0.17), Vector2(0, 0.55)
]
const STEPS: Array[float] = [0.7, -0.7, 1.1, -1.1, 1.45, -1.45]

var _map: RID
var _world: World3D
var _ray := PhysicsRayQueryParameters3D.new()


func _init(world: World3D) -> void:
	_world = world
	_map = world.navigation_map
	_ray.collision_mask = 1


## `cover` is the cover points within reach whose walls face the threat.
func fighting_cover(origin: Vector3, threat: Vector3, cover: PackedVector3Array) -> Vector3:
	var best := Vector3.INF
	var best_score := 0.0
	for point in cover:
		var distance := (point * FLAT).distance_to(threat)
		if distance < 3.0 or not _is_hidden(point, threat) or not _can_peek(point, threat):
			continue
		var walk := _walk(origin, point, threat)
		var score := minf(distance / 6.0, 1.0) + 3.0 * (1.0 - walk.x / 30.0) + 2.0 * walk.y
		if walk.y > 0.0 and score > best_score:
			best = point
			best_score = score
	return best


func flee(origin: Vector3, threat: Vector3) -> Vector3:
	const COUNT := 128
	var best := Vector3.INF
	var best_score := 0.0
	for index in COUNT:
		var radius := sqrt(lerpf(16.0, 225.0, (index + 0.5) / COUNT))
		var sample := origin + Vector3.RIGHT.rotated(Vector3.DOWN, index * 1.618034 * TAU) * radius
		var point := NavigationServer3D.map_get_closest_point(_map, sample)
		if (point * FLAT).distance_to(sample) > 1.0:
			continue
		var score := 6.0 * minf((point * FLAT).distance_to(threat) / 25.0, 1.0)
		score += float(_is_hidden(point, threat))
		if score + 3.0 <= best_score:
			continue
		var walk := _walk(origin, point, threat)
		score += 1.0 - walk.x / 40.0 + 2.0 * walk.y
		if walk.y > 0.0 and score > best_score:
			best = point
			best_score = score
	return best


func _is_hidden(point: Vector3, threat: Vector3) -> bool:
	var side := (point - threat).cross(Vector3.UP).normalized()
	for part in OUTLINE:
		if _sees(threat + EYES, point * FLAT + side * part.x + Vector3.UP * part.y):
			return false
	return true


func _can_peek(point: Vector3, threat: Vector3) -> bool:
	if _sees(point * FLAT + EYES, threat + EYES):
		return true
	var side := (point - threat).cross(Vector3.UP).normalized()
	for step in STEPS:
		var end := point + side * step
		if _sees(end * FLAT + EYES, threat + EYES):
			if NavigationServer3D.map_get_closest_point(_map, end).distance_to(end) < 0.3:
				return true
	return false


func _sees(from: Vector3, to: Vector3) -> bool:
	_ray.from = from
	_ray.to = to
	return _world.direct_space_state.intersect_ray(_ray).is_empty()


## The length of a path, and how safe it is from 0 to 1. One that does not arrive is not safe.
func _walk(from: Vector3, to: Vector3, threat: Vector3) -> Vector2:
	var path := NavigationServer3D.map_get_path(_map, from, to, true)
	if path.is_empty() or path[-1].distance_to(to) > 0.1:
		return Vector2.ZERO
	var length := 0.0
	var nearest := 4.0
	for index in range(1, path.size()):
		length += path[index - 1].distance_to(path[index])
		var passing := Geometry3D.get_closest_point_to_segment(threat, path[index - 1], path[index])
		nearest = minf(nearest, passing.distance_to(threat))
	return Vector2(length, maxf(nearest / 2.0 - 1.0, 0.0))
