extends "res://tests/bench/level.gd"
## The whole stealth level, seen from above.

const Stage2D := preload("res://tests/bench/2d/level_stage.gd")


func run() -> void:
	yard.process_mode = Node.PROCESS_MODE_DISABLED
	var ray_usec := await _ray_usec(Stage2D.new())
	await _measure("2D", Stage2D.new(), ray_usec)
