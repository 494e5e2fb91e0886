extends "res://tests/support/stage.gd"
## A game for the debugger to watch: a guard sees a neutral and two disguises, and calls one in.


func _ready():
	var ai := guard({team = &"guards"})
	add_child(configure(APSSquad.new(), {name = "Squad", team = &"guards", call_delay = 600}))
	player(Vector3(-1, 0, -5)).name = "Maid"
	player(Vector3(0, 0, -5), {disguise_team = &"guards"}).name = "Spy"
	player(Vector3(1, 0, -5), {disguise_team = &"guards", is_suspicious = true}).name = "Thug"
	ai.set_relation_to(get_node("Maid"), APS.RELATION_NEUTRAL)
