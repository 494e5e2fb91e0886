extends RefCounted
## 2D sight of one player, as a careful programmer would write it by hand. It keeps no beliefs.

const Solid := preload("res://tests/bench/sight_baseline.gd")

const RANGE := Solid.RANGE * 32.0
## Pixels from the player's middle to each side.
const EDGE := 14.0

var rays := 0
var sightings := 0

var _eyes: Array[Node2D]
var _player: Node2D
var _query := PhysicsRayQueryParameters2D.new()
var _tick := 0


## `eyes` has a child of each guard.
func _init(eyes: Array[Node2D], player: Node2D) -> void:
	_eyes = eyes
	_player = player
	_query.collision_mask = 1


func tick(space: PhysicsDirectSpaceState2D) -> void:
	_tick += 1
	var middle := _player.global_position
	var least_dot := cos(deg_to_rad(Solid.HALF_ANGLE))
	for index in range(_tick % Solid.TICKS_BETWEEN_LOOKS, _eyes.size(), Solid.TICKS_BETWEEN_LOOKS):
		var pose := _eyes[index].global_transform
		if pose.origin.distance_squared_to(middle) > RANGE * RANGE:
			continue
		var toward := pose.origin.direction_to(middle)
		if toward.dot(pose.x) < least_dot:
			continue
		_query.from = pose.origin
		var seen := 0
		for side in range(-1, 2):
			_query.to = middle + toward.orthogonal() * side * EDGE
			seen += int(space.intersect_ray(_query).is_empty())
		rays += 3
		sightings += int(seen > 0)
