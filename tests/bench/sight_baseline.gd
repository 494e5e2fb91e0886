extends RefCounted
## Sight as a careful programmer would write it by hand. It keeps no beliefs.

const RANGE := 20.0
const HALF_ANGLE := 60.0
const TICKS_BETWEEN_LOOKS := 9
## Head, chest, pelvis and shoulders, from the middle of a 2 m capsule.
const POINTS: PackedVector3Array = [
	Vector3(0, 0.8, 0),
	Vector3(0, 0.4, 0),
	Vector3.ZERO,
	Vector3(-0.35, 0.6, 0),
	Vector3(0.35, 0.6, 0)
]

var rays := 0
var sightings := 0

var _eyes: Array[Node3D]
var _targets: Array[Node3D]
var _query := PhysicsRayQueryParameters3D.new()
var _heads := PackedVector3Array()
var _tick := 0


## `eyes` has a child of each guard.
func _init(eyes: Array[Node3D], targets: Array[Node3D]) -> void:
	_eyes = eyes
	_targets = targets
	_query.collision_mask = 1
	_heads.resize(targets.size())


func tick(space: PhysicsDirectSpaceState3D) -> void:
	_tick += 1
	for index in _targets.size():
		_heads[index] = _targets[index].global_position + POINTS[0]
	var least_dot := cos(deg_to_rad(HALF_ANGLE))
	for index in range(_tick % TICKS_BETWEEN_LOOKS, _eyes.size(), TICKS_BETWEEN_LOOKS):
		var pose := _eyes[index].global_transform
		var from := pose.origin
		var forward := -pose.basis.z
		_query.from = from
		for head in _heads:
			if from.distance_squared_to(head) > RANGE * RANGE:
				continue
			if from.direction_to(head).dot(forward) < least_dot:
				continue
			var seen := 0
			for point in POINTS:
				_query.to = head - POINTS[0] + point
				seen += int(space.intersect_ray(_query).is_empty())
			rays += POINTS.size()
			sightings += int(seen > 0)
