extends "res://demo/common/actors/guard_body.gd"
## A soldier that ducks, peeks and fires, flanks if told to, and runs from a grenade.

const Tracer := preload("res://demo/common/marks/tracer.gd")
const COVER := preload("res://addons/aps/presets/queries/fighting_cover.tres")
const FLANK := preload("res://addons/aps/presets/queries/flank.tres")
const FLEE := preload("res://addons/aps/presets/queries/flee.tres")

@export var flanks := false

var spot: APSEqsResult
var ducks_for := 0.0

@onready var query: APSEqsQuery = $APSEqsQuery


func _physics_process(delta: float) -> void:
	ducks_for -= delta
	var target := perception.get_attention_target()
	var goal := position
	if spot:
		goal = spot.best_position if ducks_for > 0.0 else spot.peek_position
	var has_arrived := not spot or walk_to(goal.slide(Vector3.UP), 4.5, 0.1)
	duck(has_arrived and ducks_for > 0.0 and not (spot and spot.is_high_cover))
	if target and has_arrived:
		face(perception.get_last_known_position(target))
	if target and has_arrived and ducks_for < -1.0:
		if perception.can_see(target):
			var aim := perception.get_last_known_position(target) + Vector3.UP * 1.3
			Tracer.flash(self, perception.get_eye_view_point().origin, aim, Palette.ALERT)
		ducks_for = 1.0 + 0.2 * get_index()
		_ask(FLANK if flanks and spot else COVER, "Flank" if flanks and spot else "Cover")


func _ask(question: APSEqsProfile, mark: String) -> void:
	query.cancel_query()
	query.profile = question
	query.run_query()
	show_mood(mark, Palette.ALERT if question == COVER else Palette.SEARCHING)


func _on_query_finished(result: APSEqsResult) -> void:
	spot = result if result.success else spot


func _on_near_miss(_shooter: Node3D, _location: Vector3) -> void:
	ducks_for = 2.0
	show_mood("Flinch", Palette.SUSPICIOUS)


func _on_place_changed(_at: Vector3, tag: StringName, state: APS.State, _sure: float) -> void:
	if tag == &"Danger" and state == APS.STATE_SUSPECTED:
		ducks_for = 3.0
		_ask(FLEE, "Run!")
