extends "res://demo/heist/actors/sentry.gd"
## What this game adds to an APSGuard: words, lamps, cans and cover.

const Lamp := preload("res://demo/heist/props/lamp.gd")

const LINES: Dictionary[StringName, String] = {
	&"noticed": "What was that?",
	&"investigating": "I'll take a look.",
	&"nothing": "Nothing here.",
	&"evidence": "Who put that out?",
	&"spotted": "Stop, thief!",
	&"lost": "Where did they go?",
	&"gave_up": "All clear.",
}
const CANS_THAT_FOOL := 2
## Guards who hear one trick within this many seconds count it once.
const SAME_TRICK := 0.5
const DUCK_TIME := 3.5

@export var squad: APSSquad

var ducked := 0.0

@onready var cover_query: APSEqsQuery = $CoverQuery


func _ready() -> void:
	super()
	brain.bark.connect(_on_bark.unbind(1))
	brain.task_changed.connect(_on_task_changed.unbind(2))
	brain.arrived.connect(_switch_on_lamps.unbind(1))
	perception.ai_hear.connect(_on_hear.unbind(2))
	perception.ai_damaged.connect(_on_damaged.unbind(4))
	cover_query.query_finished.connect(_on_cover_found)


func _on_bark(line: StringName) -> void:
	var quarry: Node3D = squad.search.get_target() if line == &"lost" else null
	var habits: APSPlayerModel = perception.get_player_behavior_model(quarry) if quarry else null
	if habits and habits.has_enough_data:
		# The newest is this very escape, so it tries the oldest.
		brain.investigate(habits.recent_hide_locations[-1])
		say("I know where you hide.")
	else:
		say(LINES[line])


func _on_task_changed() -> void:
	if brain.get_task() == APS.TASK_CHASE and _was_called():
		say("On my way!")


func _was_called() -> bool:
	var intruder := perception.get_attention_target()
	return intruder != null and perception.get_belief_data(intruder).last_sense == &"report"


func _switch_on_lamps() -> void:
	for lamp: Lamp in get_tree().get_nodes_in_group(&"lamps"):
		if not lamp.is_on and global_position.distance_to(lamp.global_position) < 2.0:
			lamp.is_on = true
			say("Lights on.")


func _on_hear(source: Node3D, location: Vector3) -> void:
	if source or brain.get_task() in [APS.TASK_CHASE, APS.TASK_HELD]:
		return
	if tally(&"can") > CANS_THAT_FOOL:
		perception.forget_place(location, &"Can")
		say("Another can. Nice try.")


## Writes a note of a trick in every member's memory, and returns how many times it has been used.
func tally(trick: StringName) -> int:
	for member: APSPerception in squad.get_members():
		var note := member.recall_tag(squad, trick)
		if note == null or note.age > SAME_TRICK:
			member.remember(squad, trick)
	return perception.recall_tag(squad, trick).count


func _on_damaged() -> void:
	brain.hold()
	ducked = 0.0
	cover_query.run_query()
	say("Ow! Taking cover!")


func _on_cover_found(result: APSEqsResult) -> void:
	if result.success and brain.get_task() == APS.TASK_HELD:
		brain.run_to(result.best_position)


func _physics_process(delta: float) -> void:
	is_ducking = brain.get_task() == APS.TASK_HELD and brain.get_speed() == 0.0
	if is_ducking:
		ducked += delta
		if ducked > DUCK_TIME:
			_come_out()


func _come_out() -> void:
	is_ducking = false
	cover_query.release_claim()
	var intruder := perception.get_attention_target()
	if intruder:
		squad.search.begin(intruder)
	brain.resume()
	say("You'll pay for that.")
