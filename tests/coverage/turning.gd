extends Node3D
## Looks the other way after four seconds.

var _time := 0.0


# A test attaches this script to a node that is ready already.
func _init():
	set_physics_process.call_deferred(true)


func _physics_process(delta: float):
	_time += delta
	rotation.y = PI if _time > 4 else 0.0
