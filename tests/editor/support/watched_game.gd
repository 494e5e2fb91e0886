extends "res://tests/support/stage.gd"
## A game for the debugger to watch: one guard sees the player, and another has a wall in the way.


func _ready():
	var seeing := guard()
	seeing.get_parent().name = "Seeing"
	guard({}, Vector3(0, 0, -10)).get_parent().name = "Walled"
	get_node("Walled").rotate_y(PI)
	wall(Vector3(0, 0, -8))
	var hero := player()
	seeing.ai_detect.connect(func(_target, _threat, _sense): seeing.remember(hero, &"met", 2.5))
