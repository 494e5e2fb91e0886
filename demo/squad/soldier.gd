extends "res://demo/common/actors/guard_body.gd"
## A soldier that takes cover from the player's believed position, and then follows its orders.

enum Orders { HOLD, FLANK, MAN_THE_GUN }

const COVER := preload("res://addons/aps/presets/queries/find_cover.tres")
const FLANK := preload("res://addons/aps/presets/queries/flank.tres")
const GUN := preload("res://addons/aps/presets/queries/smart_object_slot.tres")

const RUN_SPEED := 4.5
const SECONDS_IN_COVER := 2.5

@export var orders := Orders.HOLD

var goal := Vector3.INF
var _is_fighting := false
var _in_cover_for := 0.0

@onready var query: APSEqsQuery = $APSEqsQuery


func _ready() -> void:
	perception.ai_detect.connect(_on_detect)
	perception.ai_all_clear.connect(_on_all_clear)
	query.query_finished.connect(_on_query_finished)


func _physics_process(delta: float) -> void:
	if not goal.is_finite() or not walk_to(goal, RUN_SPEED):
		return
	var target := perception.get_attention_target()
	if target:
		face(perception.get_last_known_position(target))
	_in_cover_for += delta
	if query.profile == COVER and _in_cover_for > SECONDS_IN_COVER:
		if orders == Orders.FLANK:
			_ask(FLANK, "Flank")
		elif orders == Orders.MAN_THE_GUN:
			_ask(GUN, "Gun")


func _on_detect(_target: Node3D, _threat: APS.Threat, _sense: StringName) -> void:
	if _is_fighting:
		return
	_is_fighting = true
	_ask(COVER, "Cover")


func _ask(question: APSEqsProfile, mark: String) -> void:
	query.profile = question
	query.run_query()
	show_mood(mark, Palette.ALERT if question == COVER else Palette.SEARCHING)


func _on_query_finished(result: APSEqsResult) -> void:
	_in_cover_for = 0.0
	if result.success:
		goal = result.best_position


func _on_all_clear() -> void:
	_is_fighting = false
	goal = Vector3.INF
	query.cancel_query()
	query.release_claim()
	show_mood("", Palette.CALM)
