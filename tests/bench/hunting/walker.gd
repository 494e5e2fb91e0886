extends Node3D
## Follows a path, and turns to face the way that it goes.

## Radians a second.
const TURN_SPEED := 4.0

var goal := Vector3.INF
var path := PackedVector3Array()


func walk(speed: float, seconds: float) -> void:
	var stride := speed * seconds
	while stride > 0.0 and not path.is_empty():
		var way := path[0] - position
		if way.length() > stride:
			rotation.y = rotate_toward(rotation.y, atan2(-way.x, -way.z), TURN_SPEED * seconds)
		position = position.move_toward(path[0], stride)
		stride -= way.length()
		if stride >= 0.0:
			path.remove_at(0)
