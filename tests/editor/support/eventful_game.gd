extends "res://tests/support/stage.gd"
## A game that changes scene once the Debugger draws its guard, and then stops at a breakpoint.


func _ready():
	var ai := guard()
	if not Engine.has_meta("is_second_scene"):
		player()
		await until(func(): return get_viewport().has_node("APSDebugDraw"), 600.0)
		Engine.set_meta("is_second_scene", true)
		get_tree().reload_current_scene()
	else:
		ai.get_parent().name = "Next"
		ai.ai_detect.connect(_on_detect)
		player(Vector3(0, 0, -10))


func _on_detect(_target, _threat, _sense):
	breakpoint
