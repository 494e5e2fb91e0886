extends RefCounted
## The form of an APSReplica's messages, and the check of one that has arrived.
##
## An update is [ticket, signals, mirror]. A signal is its index in SIGNALS and then its arguments.
## A mirror is the values in _HEAD and then the beliefs. A node is its path from the multiplayer
## root, or "".

## Each is about one target. A peer works out the signals that sum up all targets from the mirror.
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
]
const MOST_SIGNALS := 1024
const MOST_BELIEFS := 256
const MOST_REQUESTS := 16384
## The mirror of a guard that is not there.
const BLANK := ["", APS.AWARENESS_UNAWARE, false, 0.0]

# Smaller changes than these, in shares, metres and pixels, are not worth a message.
const _SHARE_STEP := 1.0 / 256.0
const _METRE_STEP := 1.0 / 64.0
const _PIXEL_STEP := 0.5
const _LONGEST_TEXT := 1024
const _LARGEST := 1e9
## A belief's actor, state, confidence, position, threat and last sense, and whether it is seen.
const _BELIEF: Array[Dictionary] = [
	{"type": TYPE_OBJECT},
	{"type": TYPE_INT, "class_name": &"APS.State"},
	{"type": TYPE_FLOAT, "name": "confidence"},
	{"type": TYPE_VECTOR3},
	{"type": TYPE_INT, "class_name": &"APS.Threat"},
	{"type": TYPE_STRING_NAME},
	{"type": TYPE_BOOL},
]
## The attention target, the awareness, whether the guard is in play, and how well it sees.
const _HEAD: Array[Dictionary] = [
	{"type": TYPE_OBJECT},
	{"type": TYPE_INT, "class_name": &"APS.Awareness"},
	{"type": TYPE_BOOL},
	{"type": TYPE_FLOAT, "name": "sight"},
]


## Whether these are requests that a peer may make, which has made `count` already.
static func are_requests(requests: Variant, count: int) -> bool:
	if requests is not Array:
		return false
	for request: Variant in requests:
		if not (request is Array and request.size() == 2 and request[0] is int):
			return false
		if not _is_valid(request[1], {"type": TYPE_OBJECT}):
			return false
		count += 1 if request[1] else -1
	return count <= MOST_REQUESTS


static func is_sound(signals: Variant, mirror: Variant, is_2d: bool) -> bool:
	if not (signals is Array and mirror is Array):
		return false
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
			packed.append(str(base.get_path_to(value)) if value else "")
		else:
			packed.append(pack(value, base) if value is Array else value)
	return packed


## Packs a mirror, and rounds its numbers.
static func pack_mirror(mirror: Array, base: Node) -> Array:
	var packed := pack(mirror, base)
	packed[3] = snappedf(packed[3], _SHARE_STEP)
	for belief: Array in packed.slice(_HEAD.size()):
		belief[2] = snappedf(belief[2], _SHARE_STEP)
		belief[3] = belief[3].snappedf(_PIXEL_STEP if belief[3] is Vector2 else _METRE_STEP)
	return packed


## Undoes `pack`. A path that leads to no Node3D or Node2D becomes null.
static func unpack(values: Array, base: Node) -> Array:
	var unpacked := []
	for value: Variant in values:
		if value is String:
			var node := base.get_node_or_null(value) if value and base else null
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
		TYPE_STRING, TYPE_STRING_NAME:
			return value.length() <= _LONGEST_TEXT and (value is StringName or ":" not in value)
	return true
