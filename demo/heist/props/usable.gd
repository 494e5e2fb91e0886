extends Node3D
## A child of any object that the player can activate with the use key.

signal used(user: Node3D)

const REACH := 1.5

@export var prompt := ""


func _init() -> void:
	add_to_group(&"usables")


func use(user: Node3D) -> void:
	used.emit(user)


func is_in_reach_of(point: Vector3) -> bool:
	return is_visible_in_tree() and global_position.distance_to(point) < REACH
