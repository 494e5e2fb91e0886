extends "res://demo/sight/guard.gd"
## A guard that, while it has no target, investigates the latest place where it heard a sound.

const INSPECT_TIME := 4.0

var _place := Vector3.ZERO
var _tag := &""
var _inspected := 0.0


func _ready() -> void:
	super()
	perception.ai_place_changed.connect(_on_place_changed)


func _keep_watch() -> void:
	if _tag.is_empty():
		super()
		return
	show_mood("?", Palette.SUSPICIOUS)
	if walk_to(_place, WALK_SPEED, 1.2):
		face(_place)
		_inspected += get_physics_process_delta_time()
	if _inspected > INSPECT_TIME:
		perception.forget_place(_place, _tag)
		_tag = &""
		show_mood("", Palette.CALM)


func _on_place_changed(location: Vector3, tag: StringName, state: APS.State, _sure: float) -> void:
	if state == APS.STATE_SUSPECTED:
		_place = location.slide(Vector3.UP)
		_tag = tag
		_inspected = 0.0
