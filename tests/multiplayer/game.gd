extends "res://tests/2d/plane.gd"
## The level that the server and each client build alike, and the calls by which the server asks a
## client what it has seen.

const ErrorLog := preload("res://tests/support/error_log.gd")
const Message := preload("res://addons/aps/parts/replica_message.gd")
const SUMMARIES := [&"ai_awareness_changed", &"ai_attention_changed", &"ai_all_clear"]
const AWAY := Vector3(0, 0, -500)

## Set before the level enters the tree.
var is_2d := false
var ai: Node
var replica: APSReplica
var meter: APSDetectionMeter
var cone: Node
var hero: Node
## Each state signal, with its arguments but for positions.
var story := []
var errors: ErrorLog
## On the server, each client's last answer.
var answers := {}


func _ready():
	name = "Game"
	ai = guard_2d() if is_2d else guard()
	cone = APSVisionCone2D.new() if is_2d else APSVisionCone.new()
	ai.get_parent().name = "Guard"
	replica = configure(APSReplica.new(), {name = "Replica"})
	meter = APSDetectionMeter.new()
	[replica, meter, cone].map(ai.get_parent().add_child)
	for signal_name in Message.SIGNALS + SUMMARIES:
		ai.connect(signal_name, _note.bind(signal_name))
	place(Camera3D.new(), Vector3(0, 2, 8))


## A client's player stands in plain view of its guard, which must not sense it.
@rpc("call_local")
func spawn():
	var at := AWAY if multiplayer.is_server() else Vector3(0, 0, -3)
	hero = player_2d(Vector2(-at.z * M, 0)) if is_2d else player(at)


@rpc("call_local")
func despawn():
	hero.free()


@rpc
func ask():
	answer.rpc_id(1, describe())


@rpc("any_peer")
func answer(facts: Dictionary):
	answers[multiplayer.get_remote_sender_id()] = facts


## Has a client try to change what the guard believes, on its own peer and on the others.
@rpc
func meddle():
	ai.forget_all_targets()
	ai.report_target(hero, 1.0, Vector3.ONE)
	replica._hub._tell.rpc([[replica._ticket, [], Message.BLANK]])


func describe() -> Dictionary:
	var facts := {story = story, known = ai.get_known_targets().size(), shown = meter._mood}
	facts.errors = errors.take() if errors else []
	facts.cone = [cone.get_color(), cone.mesh.get_surface_count()]
	facts.awareness = ai.get_awareness_level()
	if is_instance_valid(hero):
		facts.merge({state = ai.get_state(hero), confidence = ai.get_confidence(hero)})
		facts.position = ai.get_last_known_position(hero)
	return facts


func _note(...values):
	var words := [values.pop_back()]
	for value in values:
		if typeof(value) in [TYPE_INT, TYPE_STRING_NAME]:
			words.append(value)
		elif value is Node:
			words.append(value.name)
	story.append(" ".join(words))
