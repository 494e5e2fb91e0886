extends "res://demo/common/room.gd"
## Sound takes the stairs and the doorways, and the lockers hide the player until they are opened.

const GuardBody := preload("res://demo/common/actors/guard_body.gd")
const Locker := preload("res://demo/house/locker.gd")

const ARMS_REACH := 1.6
const MARKS: Dictionary[int, String] = {APS.TASK_PATROL: "", APS.TASK_CHASE: "!"}

@onready var _lockers: Array[Node] = $Lockers.get_children()
@onready var _search: APSSearch = $APSSearch
@onready var _guard: GuardBody = $Guard
@onready var _brain: APSGuard = $Guard/APSGuard


func _ready() -> void:
	super()
	# A guard's own search would open only two of the lockers.
	_search.add_searcher(perception)
	perception.ai_lost.connect(_on_lost.unbind(3))
	_brain.task_changed.connect(_on_task_changed)
	_brain.spot_inspected.connect(_on_spot_inspected)


func _physics_process(_delta: float) -> void:
	if player.is_physics_processing():
		player.apply_floor_snap()


func _act() -> void:
	var nearest: Locker = _lockers.reduce(_nearer)
	if nearest.get_occupant() == player:
		nearest.let_out(player)
	elif _distance_to(nearest) < ARMS_REACH:
		nearest.take_in(player)


# A guard searches by itself only after a chase. In this house, footsteps are reason enough.
func _on_lost(target: Node3D) -> void:
	if target:
		_search.begin(target)


func _on_task_changed(_previous: APS.Task, current: APS.Task) -> void:
	_guard.show_mood(MARKS.get(current, "?") as String, Palette.TASKS[current])


func _on_spot_inspected(spot: APSHidingSpot, occupant: Node3D) -> void:
	(spot as Locker).open(occupant)


func _nearer(one: Locker, other: Locker) -> Locker:
	return one if _distance_to(one) <= _distance_to(other) else other


func _distance_to(locker: Locker) -> float:
	return locker.global_position.distance_to(player.global_position)
