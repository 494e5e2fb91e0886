extends "res://demo/sight/guard.gd"
## A guard that stands still to call in what it detects, and can be knocked out before it finishes.

const Ring := preload("res://demo/common/marks/ring.gd")

@export var squad: APSSquad

## Seconds for which the guard has been calling, or 0.
var call_time := 0.0

var _is_calling := false


func _ready() -> void:
	super()
	squad.call_started.connect(_on_call.bind(true).unbind(1))
	squad.call_ended.connect(_on_call.bind(false).unbind(2))
	perception.ai_evidence_found.connect(_on_evidence_found)
	var reach: Ring = $Reach
	reach.visible = perception.profile.see_through_disguise_range > 0.0
	if reach.visible:
		reach.radius = perception.profile.see_through_disguise_range


func _physics_process(delta: float) -> void:
	if _is_calling:
		call_time += delta
	else:
		super(delta)


## The guard stops perceiving, and becomes a body that the others can find.
func knock_out() -> void:
	perception.enabled = false
	($APSTarget as APSTarget).place_tag = &"Body"
	remove_from_group(&"staff")
	set_physics_process(false)
	collision_layer = 0
	for part: Node3D in [_mark, $Reach]:
		part.hide()
	_coat.albedo_color = Palette.CALM.darkened(0.4)
	var fall := create_tween().set_parallel()
	fall.tween_property(self, ^"rotation:x", PI / 2.0, 0.3)
	fall.tween_property(self, ^"position:y", 0.35, 0.3)


func _on_call(member: APSPerception, is_calling: bool) -> void:
	if member != perception or not perception.enabled:
		return
	_is_calling = is_calling
	call_time = 0.0
	var chase_mark := "!" if task == Task.CHASE else "?"
	show_mood("((!))" if is_calling else chase_mark, _mark.modulate)


func _on_evidence_found(_body: Node3D, _tag: StringName, location: Vector3) -> void:
	if task != Task.CHASE:
		_search_spot = location
		_begin(Task.SEARCH, "?", Palette.SEARCHING)
