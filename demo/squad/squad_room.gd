extends "res://demo/common/room.gd"
## Draws what each query considered, for as long as the room is open.


func _enter_tree() -> void:
	APS.visualize_queries = true


func _exit_tree() -> void:
	APS.visualize_queries = false
