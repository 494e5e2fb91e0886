extends RefCounted
## The form of an APSReplica's message, and the check of one that has arrived.
##
## A message is [signals, mirror]. A signal is its index in SIGNALS and then its arguments. A mirror
## is the attention target, the awareness and then the beliefs. A node is its path from the replica,
## or "".

const SIGNALS: Array[StringName] = [
	&"ai_state_changed",
	&"ai_suspect",
	&"ai_telegraph",
	&"ai_detect",
	&"ai_track",
	&"ai_lost",
	&"ai_remember",
	&"ai_forget",
	&"ai_threat_changed",
	&"ai_awareness_changed",
	&"ai_attention_changed",
	&"ai_all_clear",
]
const MOST_SIGNALS := 1024
const MOST_BELIEFS := 256

const _LONGEST_TEXT := 1024
const _LARGEST := 1e9
## A belief's actor, state, confidence, position, threat and last sense.
const _BELIEF: Array[Dictionary] = [
	{"type": TYPE_OBJECT},
	{"type": TYPE_INT, "class_name": &"APS.State"},
	{"type": TYPE_FLOAT, "name": "confidence"},
	{"type": TYPE_VECTOR3},
	{"type": TYPE_INT, "class_name": &"APS.Threat"},
	{"type": TYPE_STRING_NAME},
]
const _HEAD: Array[Dictionary] = [
	{"type": TYPE_OBJECT}, {"type": TYPE_INT, "class_name": &"APS.Awareness"}
]


static func is_sound(message: Variant, is_2d: bool) -> bool:
	if not (
		message is Array and message.size() == 2 and message[0] is Array and message[1] is Array
	):
		return false
	var signals: Array = message[0]
	var mirror: Array = message[1]
	var belief := _BELIEF.duplicate()
	if is_2d:
		belief[3] = {"type": TYPE_VECTOR2}
	var type := &"APSPerception2D" if is_2d else &"APSPerception"
	return (
		signals.size() <= MOST_SIGNALS
		and mirror.size() <= _HEAD.size() + MOST_BELIEFS
		and _fits(mirror.slice(0, _HEAD.size()), _HEAD)
		and mirror.slice(_HEAD.size()).all(func(row: Variant) -> bool: return _fits(row, belief))
		and signals.all(func(entry: Variant) -> bool: return _is_a_signal(entry, type))
	)


## A copy of these values, and of any arrays among them, with each node as its path from `base`.
static func pack(values: Array, base: Node) -> Array:
	var packed := []
	for value: Variant in values:
		if typeof(value) in [TYPE_NIL, TYPE_OBJECT]:
			var is_here: bool = is_instance_valid(value) and value.is_inside_tree()
			packed.append(str(base.get_path_to(value)) if is_here else "")
		else:
			packed.append(pack(value, base) if value is Array else value)
	return packed


## Undoes `pack`. A path that leads to no Node3D or Node2D becomes null.
static func unpack(values: Array, base: Node) -> Array:
	var unpacked := []
	for value: Variant in values:
		if value is String:
			var node := base.get_node_or_null(value) if value else null
			unpacked.append(node if node is Node3D or node is Node2D else null)
		else:
			unpacked.append(unpack(value, base) if value is Array else value)
	return unpacked


static func _is_a_signal(entry: Variant, type: StringName) -> bool:
	if not (entry is Array and entry and entry[0] is int and entry[0] in range(SIGNALS.size())):
		return false
	return _fits(entry.slice(1), ClassDB.class_get_signal(type, SIGNALS[entry[0]]).args)


static func _fits(values: Variant, arguments: Array) -> bool:
	if not (values is Array and values.size() == arguments.size()):
		return false
	for index in arguments.size():
		if not _is_valid(values[index], arguments[index]):
			return false
	return true


static func _is_valid(value: Variant, argument: Dictionary) -> bool:
	if typeof(value) != (TYPE_STRING if argument.type == TYPE_OBJECT else argument.type):
		return false
	match typeof(value):
		TYPE_INT:
			var enumeration := str(argument["class_name"]).trim_prefix("APS.")
			return (
				value >= 0 and value < ClassDB.class_get_enum_constants(&"APS", enumeration).size()
			)
		TYPE_FLOAT:
			return value >= 0.0 and value <= (1.0 if argument.name == "confidence" else _LARGEST)
		TYPE_VECTOR2, TYPE_VECTOR3:
			return value.length() <= _LARGEST
	return value.length() <= _LONGEST_TEXT and (value is StringName or ":" not in value)
