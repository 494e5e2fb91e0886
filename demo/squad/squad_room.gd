extends "res://demo/common/room.gd"
## Draws each query's candidates while the room is open.


func _enter_tree() -> void:
	APS.visualize_queries = true


func _exit_tree() -> void:
	APS.visualize_queries = false
