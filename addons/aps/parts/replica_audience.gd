extends RefCounted
## One peer's request for one guard, on the authority. It works out what that peer may be told.

const Message := preload("replica_message.gd")
const Visibility := preload("replica_visibility.gd")

# Past this many updates between two messages, the peer works out from the last what it has missed.
const _MOST_UPDATES := 64

var peer: int
var ticket: int
var path: NodePath
## The instance id of the APSReplica that serves the request, or 0.
var replica := 0

var _base: Node
var _visibility: Visibility
## The updates for the next message, and the mirror in the last update.
var _updates := []
var _told := Message.BLANK
## The latest mirror, and its beliefs by their actors' ids.
var _mirror := Message.BLANK
var _rows: Dictionary[int, Array] = {}
## The hidden actors that the guard has sensed since its mind was last blank. Even a forgotten one
## may have decided which of the others has the guard's attention.
var _hidden: Dictionary[int, bool] = {}
var _is_guard_shown := false
var _attention := 0
var _attention_since := 0.0


func _init(base: Node, visibility: Visibility) -> void:
	_base = base
	_visibility = visibility


## Takes in a guard's whole mirror at `time`, and its signals since the last look.
func look(perception: Node, mirror: Array, signals: Array, time: float) -> void:
	if not _shows(perception):
		look_away()
		return
	_is_guard_shown = true
	_find_hidden(mirror)
	var shown := mirror
	if _hidden:
		shown = perception.call(&"_get_mirror", _hidden.keys(), _attention, time - _attention_since)
	var attention: int = shown[0].get_instance_id() if shown[0] else 0
	if attention != _attention:
		_attention = attention
		_attention_since = time
	var told := _losses_of_the_departed()
	for entry: Array in signals:
		if _shows(entry[1]):
			told.append(Message.pack(entry.map(_without_hidden), _base))
	var before := _mirror
	_mirror = Message.pack_mirror(shown, _base)
	_rows.clear()
	for index in range(Message.BLANK.size(), shown.size()):
		_rows[shown[index][0].get_instance_id()] = _mirror[index]
	if (told or _mirror.slice(0, 2) != before.slice(0, 2)) and _updates.size() < _MOST_UPDATES:
		_add_update(told)


## Whether the guard has been hidden from the peer, or shown to it, since the last look.
func has_new_view_of(perception: Node) -> bool:
	return _shows(perception) != _is_guard_shown


## A guard that is hidden looks the same as one that is not there.
func look_away() -> void:
	_is_guard_shown = false
	_mirror = Message.BLANK
	_rows.clear()
	_hidden.clear()
	_attention = 0


## Returns the updates that the peer has not had yet.
func take_updates() -> Array:
	if _mirror != _told:
		_add_update([])
	var updates := _updates
	_updates = []
	return updates


func _add_update(signals: Array) -> void:
	_updates.append([ticket, signals.slice(0, Message.MOST_SIGNALS), _mirror])
	_told = _mirror


func _find_hidden(mirror: Array) -> void:
	if mirror.size() == Message.BLANK.size():
		_hidden.clear()
	for row: Array in mirror.slice(Message.BLANK.size()):
		if _shows(row[0]):
			_hidden.erase(row[0].get_instance_id())
		else:
			_hidden[row[0].get_instance_id()] = true


## The guard's own ai_lost no longer says who has left the game, and so who may know of that.
func _losses_of_the_departed() -> Array:
	var losses := []
	for id in _rows:
		var actor := instance_from_id(id) as Node
		var row := _rows[id]
		if not (actor and actor.is_inside_tree()):
			if row[1] > APS.STATE_UNDETECTED and row[1] < APS.STATE_LOST:
				losses.append([Message.SIGNALS.find(&"ai_lost"), "", row[3], row[3], ""])
	return losses


func _without_hidden(value: Variant) -> Variant:
	return value if typeof(value) != TYPE_OBJECT or _shows(value) else null


func _shows(node: Variant) -> bool:
	return is_instance_valid(node) and _visibility.shows(node, peer)
