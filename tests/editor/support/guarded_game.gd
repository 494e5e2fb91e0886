extends "res://tests/support/stage.gd"
## A game for the debugger to watch: a guard chases, one keeps its post, and one AI has no guard.


func _ready():
	ground()
	player()
	var places := {Chaser = Vector3.ZERO, Idler = Vector3(60, 0, 0), Camera = Vector3(-60, 0, 0)}
	for title in places:
		var actor := guard({}, places[title]).get_parent()
		actor.name = title
		if title != "Camera":
			actor.add_child(configure(APSGuard.new(), {move_body = false}))
