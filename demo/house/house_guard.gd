extends "res://demo/sight/guard.gd"
## A guard that turns to where a sound came from, and then searches the house, lockers and all.

const Locker := preload("res://demo/house/locker.gd")

const INSPECT_TIME := 1.0

@export var search: APSSearch

var _time_at_locker := 0.0


func _ready() -> void:
	super()
	search.add_searcher(perception)
	search.search_ended.connect(_on_search_ended)


func _physics_process(delta: float) -> void:
	if task != Task.SEARCH:
		super(delta)
	elif walk_to(search.next_point(perception), WALK_SPEED):
		_check_locker(search.get_hiding_spot(perception) as Locker, delta)
	apply_floor_snap()


func _check_locker(locker: Locker, delta: float) -> void:
	if not locker:
		return
	face(locker.global_position)
	_time_at_locker += delta
	if _time_at_locker > INSPECT_TIME:
		_time_at_locker = 0.0
		locker.open_for(perception)


func _on_lost(lost: Node3D, last_known: Vector3, predicted: Vector3, cover: Node) -> void:
	if lost:
		search.begin(lost)
		super(lost, last_known, predicted, cover)


# The search outlasts the guard's memory of a footstep.
func _on_forget(forgotten: Node3D) -> void:
	if not search.is_searching():
		super(forgotten)
	elif task != Task.SEARCH:
		_begin(Task.SEARCH, "?", Palette.SEARCHING)


func _on_search_ended(found: bool) -> void:
	if not found:
		_begin(Task.GUARD, "", Palette.CALM)
