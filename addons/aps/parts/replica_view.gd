extends RefCounted
## What an APSReplica's peer has been told: it sets the AI's beliefs, and emits the AI's signals.

const Message := preload("replica_message.gd")

const _BLANK := ["", APS.AWARENESS_UNAWARE]
const _ALERT_STATES := [APS.STATE_SUSPECTED, APS.STATE_DETECTED, APS.STATE_TRACKED, APS.STATE_LOST]

var _base: Node
var _perception: Node
## The last mirror as it came, and the ids of the nodes that its paths led to.
var _packed: Array = _BLANK
var _actors: Array[int] = []
## What the game has been told by signal. A state is by its actor's id.
var _states: Dictionary[int, int] = {}
var _attention := 0
var _awareness: int = APS.AWARENESS_UNAWARE
var _is_alert := false


func _init(base: Node, perception: Node) -> void:
	_base = base
	_perception = perception
	for actor: Node in perception.get_known_targets():
		_note_state(_id_of(actor), perception.get_state(actor))
	_attention = _id_of(perception.get_attention_target())
	_awareness = perception.get_awareness_level()
	_apply()


func take(signals: Array, mirror: Array) -> void:
	var positions: Dictionary[int, Variant] = {}
	for index in _actors.size():
		positions[_actors[index]] = _packed[_BLANK.size() + index][3]
	_packed = mirror
	_apply()
	for entry: Array in signals:
		_emit(Message.SIGNALS[entry[0]], Message.unpack(entry.slice(1), _base))
	_catch_up(positions)


## Forgets everything, with the signals for that.
func clear() -> void:
	take([], _BLANK)


## Follows targets that have been spawned or freed on this peer since the last message.
func refresh() -> void:
	var found := _ids_in(Message.unpack(_packed, _base))
	for index in found.size():
		# A target that has only been reparented gets its new path with the next message.
		if found[index] != _actors[index] and (found[index] or not _in_tree(_actors[index])):
			take([], _packed)
			return


func _apply() -> void:
	var mirror := Message.unpack(_packed, _base)
	_actors = _ids_in(mirror)
	var beliefs := mirror.slice(2).filter(func(row: Array) -> bool: return row[0] != null)
	var head := [mirror[0], mirror[1] if beliefs else APS.AWARENESS_UNAWARE]
	_perception.call(&"_set_mirror", head + beliefs)


func _ids_in(mirror: Array) -> Array[int]:
	var ids: Array[int] = []
	for row: Array in mirror.slice(2):
		ids.append(_id_of(row[0]))
	return ids


## Emits what the game has missed: a late joiner's first states, a freed target, or the end of a
## connection. `positions` has each actor's last known position before the latest message.
func _catch_up(positions: Dictionary[int, Variant]) -> void:
	var is_alert := false
	for id: int in _states.keys() + _actors:
		if not is_instance_valid(_perception):
			return
		var actor := _in_tree(id)
		var state: int = _perception.get_state(actor) if actor else APS.STATE_UNDETECTED
		var told: int = _states.get(id, APS.STATE_UNDETECTED)
		is_alert = is_alert or state in _ALERT_STATES
		if actor and state != told and state != APS.STATE_EXPIRED:
			_tell_state(actor, told, state)
		elif not actor and _states.erase(id) and told < APS.STATE_LOST:
			var last_known: Variant = positions.get(id, _perception.global_position * 0.0)
			_perception.ai_lost.emit(null, last_known, last_known, null)
	if is_instance_valid(_perception) and _perception.get_awareness_level() != _awareness:
		_emit(&"ai_awareness_changed", [_awareness, _perception.get_awareness_level()])
	if is_instance_valid(_perception) and _id_of(_perception.get_attention_target()) != _attention:
		_emit(
			&"ai_attention_changed",
			[instance_from_id(_attention), _perception.get_attention_target()]
		)
	if _is_alert and not is_alert:
		_emit(&"ai_all_clear", [])


func _tell_state(actor: Node, told: int, state: int) -> void:
	var belief: RefCounted = _perception.get_belief_data(actor)
	var signals: Array[Array] = [[&"ai_state_changed", actor, told, state]]
	if state in [APS.STATE_DETECTED, APS.STATE_TRACKED]:
		signals.append([&"ai_detect", actor, belief.threat_level, belief.last_sense])
	match state:
		APS.STATE_UNDETECTED:
			signals.append([&"ai_forget", actor])
		APS.STATE_SUSPECTED:
			signals.append([&"ai_suspect", actor, belief.position, belief.last_sense])
		APS.STATE_TRACKED:
			signals.append([&"ai_track", actor, belief.position, belief.confidence])
		APS.STATE_LOST:
			signals.append([&"ai_lost", actor, belief.position, belief.position, null])
		APS.STATE_REMEMBERED:
			signals.append([&"ai_remember", actor, belief.position, 0.0])
	for entry in signals:
		_emit(entry[0], entry.slice(1))


## A handler may have freed the AI or a target, and a target may not exist on this peer. What
## _catch_up has already told the game is not emitted again.
func _emit(signal_name: StringName, arguments: Array) -> void:
	var is_about_a_node := not arguments.is_empty() and typeof(arguments[0]) != TYPE_INT
	var has_node := is_about_a_node and is_instance_valid(arguments[0])
	var is_news := has_node or not is_about_a_node
	match signal_name:
		&"ai_lost" when not has_node:
			arguments[0] = null
			is_news = _drop_a_vanished_target()
		&"ai_state_changed" when has_node:
			_note_state(_id_of(arguments[0]), arguments[2])
		&"ai_awareness_changed":
			is_news = _awareness != arguments[1]
			_awareness = arguments[1]
		&"ai_attention_changed":
			is_news = _attention != _id_of(arguments[1])
			_attention = _id_of(arguments[1])
		&"ai_all_clear":
			is_news = _is_alert
			_is_alert = false
	if is_news and is_instance_valid(_perception):
		_perception.callv(&"emit_signal", [signal_name] + arguments)


func _note_state(id: int, state: int) -> void:
	_states[id] = state
	_is_alert = _is_alert or state in _ALERT_STATES
	if state in [APS.STATE_UNDETECTED, APS.STATE_EXPIRED]:
		_states.erase(id)


## Returns whether the game had been told of a target that the latest mirror lacks.
func _drop_a_vanished_target() -> bool:
	for id: int in _states:
		if id not in _actors and _states[id] < APS.STATE_LOST:
			return _states.erase(id)
	return false


func _in_tree(id: int) -> Node:
	var node := instance_from_id(id) as Node
	return node if node and node.is_inside_tree() else null


func _id_of(node: Variant) -> int:
	return node.get_instance_id() if is_instance_valid(node) else 0
