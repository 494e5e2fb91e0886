@icon("../icons/replica.svg")
class_name APSReplica
extends Node
## Shows other peers what a guard believes, in Godot's high-level multiplayer. Add it under the
## guard.
##
## The guard senses only on this node's multiplayer authority. On other peers its [APSPerception]
## emits the same state signals, and answers for its targets' states, confidence, threat and last
## known positions, so meters work there too. The guard and its targets need the same node paths on
## every peer.

const _FIND := preload("find.gd")
const _MESSAGE := preload("replica_message.gd")
const _VIEW := preload("replica_view.gd")

# Smaller changes than these, in confidence, metres and pixels, are not worth a message.
const _CONFIDENCE_STEP := 1.0 / 256.0
const _METRE_STEP := 1.0 / 64.0
const _PIXEL_STEP := 0.5
# A peer renews its request this often, in seconds, since the authority's node may be new. The
# authority stops sending to a peer that has been silent for longer than _PATIENCE.
const _RENEWAL := 2.0
const _PATIENCE := 7.0

## The AI to replicate. Empty means the nearest [APSPerception] or [APSPerception2D] above or
## beside this node.
@export_custom(PROPERTY_HINT_NODE_TYPE, "APSPerception,APSPerception2D") var perception: Node:
	set(ai):
		if _FIND.accepts("APSReplica", ai):
			_let_go()
			perception = ai
			_listen(&"connect")
## The most messages a second, from 0.1 to 1000. Nothing is sent while nothing changes.
@export_range(0.1, 60.0, 0.1, "or_greater", "suffix:Hz") var rate := 10.0:
	set(hertz):
		if hertz >= 0.1 and hertz <= 1000.0:
			rate = hertz
		else:
			push_error("APSReplica.rate: the value must be from 0.1 to 1000, not %s." % hertz)

# On the authority: when each peer that has this node last asked, and who has yet to get everything.
var _peers: Dictionary[int, float] = {}
var _newcomers: Array[int] = []
var _signals := []
var _sent := []
var _wait := 0.0
var _clock := 0.0
# On another peer: what it has been told, and whether that is all that the authority has. _link is
# this peer's id and the authority's, or zero with no connection.
var _view: _VIEW
var _has_heard := false
var _link := Vector2i.ZERO
var _renew_at := 0.0


# Peers must hear of a guard that is knocked out, and notice a lost connection in a pause menu.
func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS


# Unlike _ready and _physics_process, this still runs if a game's script extends the class.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_READY:
			if not is_instance_valid(perception):
				perception = _FIND.perception_for(self)
			set_physics_process(true)
		NOTIFICATION_PHYSICS_PROCESS:
			_tick(get_physics_process_delta_time())
		NOTIFICATION_PREDELETE:
			_let_go()


func _tick(seconds: float) -> void:
	_wait -= seconds
	_clock += seconds
	if not is_instance_valid(perception):
		return
	var peer := multiplayer.multiplayer_peer
	var is_connected_now := (
		peer != null and peer.get_connection_status() == peer.CONNECTION_CONNECTED
	)
	if is_connected_now and is_multiplayer_authority():
		_serve()
	elif (
		is_connected_now
		or _view
		or (peer and peer.get_connection_status() == peer.CONNECTION_CONNECTING)
	):
		_follow(is_connected_now and get_multiplayer_authority() in multiplayer.get_peers())


func _serve() -> void:
	if _view:
		_stop_following()
	if _wait > 0.001 or not is_instance_valid(perception):
		return
	var connected := multiplayer.get_peers()
	for id: int in _peers.keys():
		if id not in connected or _clock - _peers[id] > _PATIENCE:
			_peers.erase(id)
	if _peers.is_empty() and _newcomers.is_empty():
		_signals.clear()
		return
	var mirror := _read()
	var receivers := _peers.keys() if _signals or mirror != _sent else []
	for id: int in receivers:
		_receive.rpc_id(id, [_signals, mirror])
	for id in _newcomers:
		if id in connected:
			_receive.rpc_id(id, [[], mirror])
			_peers[id] = _clock
	if receivers or _newcomers:
		_wait = 1.0 / rate
	_newcomers.clear()
	_signals = []
	_sent = mirror


func _read() -> Array:
	var mirror := _MESSAGE.pack(perception.call(&"_get_mirror"), self)
	for belief: Array in mirror.slice(2):
		belief[2] = snappedf(belief[2], _CONFIDENCE_STEP)
		belief[3] = belief[3].snappedf(_PIXEL_STEP if perception is Node2D else _METRE_STEP)
	return mirror


func _follow(can_reach_authority: bool) -> void:
	var link := Vector2i.ZERO
	if can_reach_authority:
		link = Vector2i(multiplayer.get_unique_id(), get_multiplayer_authority())
	if _view == null or link != _link:
		_view = _view if _view else _VIEW.new(self, perception)
		_peers.clear()
		_link = link
		_has_heard = false
		_renew_at = 0.0
		_view.clear()
	elif _wait <= 0.0:
		_wait = 1.0 / rate
		_view.refresh()
	if can_reach_authority and _clock >= _renew_at and is_inside_tree():
		_renew_at = _clock + _RENEWAL
		_subscribe.rpc_id(link.y, _has_heard)


func _stop_following() -> void:
	var view := _view
	_view = null
	_link = Vector2i.ZERO
	view.clear()
	if is_instance_valid(perception):
		perception.call(&"_set_mirror", null)


func _let_go() -> void:
	_listen(&"disconnect")
	if _view and is_instance_valid(perception):
		perception.call(&"_set_mirror", null)
	_view = null
	_link = Vector2i.ZERO


func _listen(action: StringName) -> void:
	if is_instance_valid(perception):
		for index in _MESSAGE.SIGNALS.size():
			perception.call(action, _MESSAGE.SIGNALS[index], _record.bind(index))


# Past the limit, a peer works out from the mirror what it has missed.
func _record(...values: Array) -> void:
	if _peers and is_inside_tree() and _signals.size() < _MESSAGE.MOST_SIGNALS:
		_signals.append(_MESSAGE.pack([values.pop_back()] + values, self))


# A peer asks once it has this node, so no message goes to a peer that is still loading the level.
@rpc("any_peer", "reliable")
func _subscribe(has_heard: Variant) -> void:
	var id := multiplayer.get_remote_sender_id()
	if is_same(has_heard, true) and id in _peers:
		_peers[id] = _clock
	elif id not in _newcomers:
		_peers.erase(id)
		_newcomers.append(id)


@rpc("authority", "reliable")
func _receive(message: Variant) -> void:
	if not _MESSAGE.is_sound(message, is_instance_valid(perception) and perception is Node2D):
		push_error("APSReplica: refused a malformed or oversized message for %s." % get_path())
	elif _view and is_instance_valid(perception):
		_has_heard = true
		_view.take(message[0], message[1])
