extends "res://tests/2d/plane.gd"
## A 2D game for the debugger to watch: a guard sees a player.


func _ready():
	guard_2d().get_parent().name = "Sentry"
	player_2d(Vector2(10 * M, 0))
