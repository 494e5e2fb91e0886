extends "res://demo/common/room.gd"
## Sound takes the stairs and the doorways, and the lockers hide the player until they are opened.

const Locker := preload("res://demo/house/locker.gd")

const ARMS_REACH := 1.6

@onready var _lockers: Array[Node] = $Lockers.get_children()


func _physics_process(_delta: float) -> void:
	if player.is_physics_processing():
		player.apply_floor_snap()


func _act() -> void:
	var nearest: Locker = _lockers.reduce(_nearer)
	if nearest.get_occupant() == player:
		nearest.let_out(player)
	elif _distance_to(nearest) < ARMS_REACH:
		nearest.take_in(player)


func _nearer(one: Locker, other: Locker) -> Locker:
	return one if _distance_to(one) <= _distance_to(other) else other


func _distance_to(locker: Locker) -> float:
	return locker.global_position.distance_to(player.global_position)
