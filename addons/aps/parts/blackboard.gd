@icon("../icons/blackboard.svg")
class_name APSBlackboard
extends Node
## Keeps a behaviour tree's blackboard current, and sends events to a state machine. Add it under a
## guard.
##
## It writes each of these entries when its value changes, before any tree of the default physics
## priority runs, and after a load:
## [br]- [code]aps_target[/code]: the attention target, or null.
## [br]- [code]aps_state[/code]: that target's [code]APS.State[/code].
## [br]- [code]aps_can_see[/code]: whether the AI can see that target.
## [br]- [code]aps_last_known[/code] and [code]aps_predicted[/code]: that target's last known and
## predicted positions, or zero.
## [br]- [code]aps_awareness[/code]: the AI's [code]APS.Awareness[/code].
## [br]- [code]aps_place[/code]: the position of the newest place that is from Suspected to Lost, or
## null.

const _FIND := preload("find.gd")

const _ENTRIES: Array[StringName] = [
	&"aps_target",
	&"aps_state",
	&"aps_can_see",
	&"aps_last_known",
	&"aps_predicted",
	&"aps_awareness",
	&"aps_place",
]
const _ENGAGED: Array[APS.State] = [APS.STATE_SUSPECTED, APS.STATE_DETECTED, APS.STATE_TRACKED]
# The metadata of a blackboard with sections that says whose entries its default section has.
const _WRITER := &"_aps_writer"

## The AI to read. Empty means the nearest [APSPerception] or [APSPerception2D] above or beside
## this node.
@export_custom(PROPERTY_HINT_NODE_TYPE, "APSPerception,APSPerception2D") var perception: Node:
	get:
		return _FIND.unless_freed(perception)
	set(ai):
		if _FIND.accepts("APSBlackboard", ai):
			_listen(&"disconnect")
			perception = ai
			_listen(&"connect")
			_stop_sleeping()
## A node with a [code]send_event[/code] or [code]dispatch[/code] method. It is sent
## [code]suspect[/code], [code]detect[/code], [code]lost[/code], [code]heard[/code] and
## [code]all_clear[/code], each after the entries are written. While the AI is on one target,
## another's [code]suspect[/code] and [code]lost[/code] are left out, and so is the noise of a
## neutral or of a disguise that works.
@export var state_machine: Node:
	get:
		return _FIND.unless_freed(state_machine)
	set(machine):
		if machine and not (machine.has_method(&"send_event") or machine.has_method(&"dispatch")):
			_refuse("state_machine", "%s has no send_event or dispatch method" % machine.name)
		else:
			state_machine = machine

## Where the entries go: a [Dictionary], or an object with [code]set_var[/code],
## [code]set_value[/code] or plain properties. Null writes nothing.
## [br][br]
## Guards can share a Beehave blackboard. Each guard's entries are in the section that is named
## after its actor's instance id. The default section has those of the guard that last wrote one, or
## was last given the blackboard.
var blackboard: Variant:
	get:
		return _FIND.unless_freed(blackboard) if typeof(blackboard) == TYPE_OBJECT else blackboard
	set(board):
		if typeof(board) not in [TYPE_NIL, TYPE_DICTIONARY, TYPE_OBJECT]:
			_refuse("blackboard", "the value must be a Dictionary or an Object")
		elif not is_same(board, blackboard):
			blackboard = board
			_stop_sleeping()
			_write_all()
		elif _has_sections() and not _was_last_to_write():
			_write_all()

# What the blackboard was last given, in the order of _ENTRIES.
var _written: Array[Variant] = []
# The actor's own section, on a blackboard that has sections.
var _section := ""
# Events that came while this node was paused, which a multiplayer client's can.
var _waiting: Array[StringName] = []


func _init() -> void:
	process_physics_priority = -1


# A game's script that extends the class keeps its own _ready and _physics_process, asleep or not.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			# Writing can run a game's script, which may wake this node again.
			if _waiting.is_empty() and (blackboard == null or _FIND.lets_sleep(perception, self)):
				set_physics_process_internal(false)
			_write()
			_send_waiting()
		NOTIFICATION_ENTER_TREE:
			_stop_sleeping()
		NOTIFICATION_READY:
			if perception == null:
				perception = _FIND.perception_for(self)
			_write()


func _stop_sleeping() -> void:
	set_physics_process_internal(true)


func _listen(action: StringName) -> void:
	if perception:
		perception.call(action, &"ai_suspect", _on_change.bind(&"suspect").unbind(2))
		perception.call(action, &"ai_detect", _send.bind(&"detect").unbind(3))
		perception.call(action, &"ai_lost", _on_change.bind(&"lost").unbind(3))
		perception.call(action, &"ai_hear", _on_hear)
		perception.call(action, &"ai_all_clear", _send.bind(&"all_clear"))
		perception.call(action, &"state_loaded", _on_state_loaded)


# Events from before the load no longer hold, and the game may have restored the blackboard too.
func _on_state_loaded() -> void:
	_waiting.clear()
	_write_all()


func _on_change(target: Node, event: StringName) -> void:
	var attended: Node = perception.get_attention_target()
	if attended == null or attended == target or perception.get_state(attended) not in _ENGAGED:
		_send(event)


func _on_hear(source: Node, _location: Variant, _loudness: float, sound: StringName) -> void:
	if source and perception.get_confidence(source) == 0.0:
		var is_call := func(place: RefCounted) -> bool: return place.tag == sound
		var is_neutral: bool = perception.get_relation_to(source) == APS.RELATION_NEUTRAL
		if is_neutral or perception.explain(source).is_fooled():
			if not perception.get_place_beliefs().any(is_call):
				return
	_send(&"heard")


func _send(event: StringName) -> void:
	_waiting.erase(event)
	_waiting.append(event)
	_stop_sleeping()
	_send_waiting()


func _send_waiting() -> void:
	while _waiting and is_inside_tree() and can_process():
		var event: StringName = _waiting.pop_front()
		_write()
		if state_machine:
			var has_send := state_machine.has_method(&"send_event")
			state_machine.call(&"send_event" if has_send else &"dispatch", event)


func _write_all() -> void:
	_written.clear()
	_write()


func _write() -> void:
	if blackboard == null:
		return
	var values := _read()
	var before := _written
	_written = values
	var has_sections := _has_sections()
	if not has_sections and values == before:
		return
	if has_sections and (_find_section() or (values != before and not _was_last_to_write())):
		before = []
	if has_sections and before.is_empty():
		blackboard.set_meta(_WRITER, get_instance_id())
	for index in values.size():
		if before.is_empty() or not is_same(values[index], before[index]):
			_set_entry(_ENTRIES[index], values[index])
			if has_sections and _section and blackboard:
				blackboard.set_value(_ENTRIES[index], values[index], _section)


func _has_sections() -> bool:
	var board: Variant = blackboard
	return (
		board is Object
		and board.get_method_argument_count(&"set_value") == 3
		and board.get_method_argument_count(&"get_value") == 3
	)


# Returns whether the section has changed.
func _find_section() -> bool:
	var before := _section
	if perception:
		_section = str(perception.call(&"_get_actor_id"))
	return _section != before


func _was_last_to_write() -> bool:
	return blackboard.get_meta(_WRITER, 0) == get_instance_id()


func _read() -> Array[Variant]:
	var ai := perception
	var zero: Variant = Vector2.ZERO as Variant if ai is Node2D else Vector3.ZERO
	var values: Array[Variant] = [
		null, APS.STATE_UNDETECTED, false, zero, zero, APS.AWARENESS_UNAWARE, null
	]
	if ai == null:
		return values
	var target: Node = ai.get_attention_target()
	if target:
		values[0] = target
		values[1] = ai.get_state(target)
		values[2] = ai.can_see(target)
		values[3] = ai.get_last_known_position(target)
		values[4] = ai.get_predicted_position(target)
	values[5] = ai.get_awareness_level()
	values[6] = _newest_place(ai)
	return values


func _newest_place(ai: Node) -> Variant:
	var newest: RefCounted = null
	for place: RefCounted in ai.get_place_beliefs():
		var is_live: bool = place.state in _ENGAGED or place.state == APS.STATE_LOST
		if is_live and (newest == null or _is_newer(place, newest)):
			newest = place
	return newest.position as Variant if newest else null


# A body in view is sensed all the time, so it is only as new as when it was found.
func _is_newer(place: RefCounted, found_before: RefCounted) -> bool:
	return (
		&"vision" in [place.last_sense, found_before.last_sense]
		or place.time_since_sensed <= found_before.time_since_sensed
	)


func _set_entry(entry: StringName, value: Variant) -> void:
	if typeof(blackboard) == TYPE_DICTIONARY:
		blackboard[entry] = value
	elif blackboard:
		var board: Object = blackboard
		for setter: StringName in [&"set_var", &"set_value", &"set"]:
			if board.has_method(setter):
				board.call(setter, entry, value)
				return


func _refuse(setting: String, problem: String) -> void:
	push_error("APSBlackboard.%s: %s." % [setting, problem])
