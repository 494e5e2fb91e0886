extends RefCounted
## What an APSReplica's peer has been told: it sets the AI's beliefs, and emits the AI's signals.

const Message := preload("replica_message.gd")

const _ALERT_STATES := [APS.STATE_SUSPECTED, APS.STATE_DETECTED, APS.STATE_TRACKED, APS.STATE_LOST]

## The node that paths start from.
var _base: Node:
	get:
		return _base if is_instance_valid(_base) and _base.is_inside_tree() else null
var _perception: Node
## The last mirror as it came, and the ids of the nodes that its paths led to.
var _packed: Array = Message.BLANK
var _actors: Array[int] = []
## What the game has been told by signal. States and threats are by their actors' ids.
var _states: Dictionary[int, int] = {}
var _threats: Dictionary[int, int] = {}
var _attention := 0
var _awareness: int = APS.AWARENESS_UNAWARE
var _is_alert := false
## The last ai_state_changed was no news, and so neither is the signal of that state.
var _is_repeat := false


func _init(perception: Node) -> void:
	_perception = perception
	for actor: Node in perception.get_known_targets():
		_note_state(_id_of(actor), perception.get_state(actor))
		_threats[_id_of(actor)] = perception.get_threat_level(actor)
	_attention = _id_of(perception.get_attention_target())
	_awareness = perception.get_awareness_level()
	apply()


func take(base: Node, signals: Array, mirror: Array) -> void:
	_base = base
	var positions: Dictionary[int, Variant] = {}
	for index in _actors.size():
		positions[_actors[index]] = _packed[Message.BLANK.size() + index][3]
	_packed = mirror
	apply()
	for entry: Array in signals:
		_emit(Message.SIGNALS[entry[0]], Message.unpack(entry.slice(1), _base))
	_catch_up(positions)


## Whether the game has been told of nothing that could end, and no target can turn up.
func is_blank() -> bool:
	return not (_actors or _states or _threats or _attention or _awareness or _is_alert)


## Forgets everything, with the signals for that.
func clear() -> void:
	if _packed != Message.BLANK or _states or _awareness != APS.AWARENESS_UNAWARE:
		take(null, [], Message.BLANK)


## Follows targets that have been spawned or freed on this peer since the last message.
func refresh() -> void:
	var found := _ids_in(Message.unpack(_packed, _base))
	for index in found.size():
		# A target that has only been reparented gets its new path with the next message.
		if found[index] != _actors[index] and (found[index] or not _in_tree(_actors[index])):
			take(_base, [], _packed)
			return


## Sets the AI's beliefs to the last mirror.
func apply() -> void:
	var mirror := Message.unpack(_packed, _base)
	_actors = _ids_in(mirror)
	var beliefs := mirror.slice(Message.BLANK.size()).filter(
		func(row: Array) -> bool: return row[0] != null
	)
	var head := [mirror[0], mirror[1] if beliefs else APS.AWARENESS_UNAWARE, mirror[2], mirror[3]]
	_perception.call(&"_set_mirror", head + beliefs)


func _ids_in(mirror: Array) -> Array[int]:
	var ids: Array[int] = []
	for row: Array in mirror.slice(Message.BLANK.size()):
		ids.append(_id_of(row[0]))
	return ids


## Emits what no signal has told: a late joiner's first states, a target that was hidden, shown or
## freed, or the end of a connection, and then the summaries. `positions` has each actor's last
## known position before the latest update.
func _catch_up(positions: Dictionary[int, Variant]) -> void:
	for id: int in _states.keys() + _threats.keys() + _actors:
		if is_instance_valid(_perception):
			_catch_up_on(id, positions)
	if is_instance_valid(_perception) and _perception.get_awareness_level() != _awareness:
		var previous := _awareness
		_awareness = _perception.get_awareness_level()
		_perception.ai_awareness_changed.emit(previous, _awareness)
	if is_instance_valid(_perception) and _id_of(_perception.get_attention_target()) != _attention:
		var previous := instance_from_id(_attention)
		_attention = _id_of(_perception.get_attention_target())
		_perception.ai_attention_changed.emit(previous, instance_from_id(_attention))
	if is_instance_valid(_perception) and _is_alert:
		_is_alert = _states.values().any(func(state: int) -> bool: return state in _ALERT_STATES)
		if not _is_alert:
			_perception.ai_all_clear.emit()


func _catch_up_on(id: int, positions: Dictionary[int, Variant]) -> void:
	var actor := _in_tree(id)
	var told: int = _states.get(id, APS.STATE_UNDETECTED)
	if actor == null:
		_threats.erase(id)
		if _states.erase(id) and told < APS.STATE_LOST:
			var zero: Variant = Vector2.ZERO as Variant if _perception is Node2D else Vector3.ZERO
			var last_known: Variant = positions.get(id, zero)
			_perception.ai_lost.emit(null, last_known, last_known, null)
		return
	var state: int = _perception.get_state(actor)
	var threat: int = _perception.get_threat_level(actor)
	if state != told and state != APS.STATE_EXPIRED:
		_tell_state(actor, told, state)
	_emit(&"ai_threat_changed", [instance_from_id(id), threat])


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
	var id := _id_of(arguments[0])
	var is_news := id != 0
	match signal_name:
		&"ai_lost" when id == 0:
			arguments[0] = null
			is_news = _drop_a_vanished_target()
		&"ai_state_changed" when is_news:
			var before: Variant = _states.get(id)
			_note_state(id, arguments[2])
			_is_repeat = before == _states.get(id)
			is_news = not _is_repeat
		&"ai_threat_changed" when is_news:
			is_news = arguments[1] != _threats.get(id, APS.THREAT_NONE)
			_threats[id] = arguments[1]
			if arguments[1] == APS.THREAT_NONE:
				_threats.erase(id)
		_:
			is_news = is_news and (signal_name == &"ai_telegraph" or not _is_repeat)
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
