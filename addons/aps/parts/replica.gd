@icon("../icons/replica.svg")
class_name APSReplica
extends Node
## Shows other peers what a guard believes, in Godot's high-level multiplayer. Add it under the
## guard.
##
## The guard senses only on this node's multiplayer authority. On other peers its [APSPerception]
## emits the same state signals, and answers for its targets' states, confidence, threat and last
## known positions, so meters work there too. The guard and its targets need the same node paths on
## every peer. A peer is told nothing of a target or a guard that a [MultiplayerSynchronizer] hides
## from it.

const _FIND := preload("find.gd")
const _AUDIENCE := preload("replica_audience.gd")
const _HUB := preload("replica_hub.gd")
const _MESSAGE := preload("replica_message.gd")
const _SLEEPERS := preload("replica_sleepers.gd")
const _VIEW := preload("replica_view.gd")

## The AI to replicate. Empty means the nearest [APSPerception] or [APSPerception2D] above or
## beside this node.
@export_custom(PROPERTY_HINT_NODE_TYPE, "APSPerception,APSPerception2D") var perception: Node:
	get:
		return _FIND.unless_freed(perception)
	set(ai):
		if _FIND.accepts("APSReplica", ai):
			_let_go()
			perception = ai
			_listen(&"connect")
			_stop_sleeping()
## The most messages a second, from 0.1 to 1000. Nothing is sent while nothing changes.
@export_range(0.1, 60.0, 0.1, "or_greater", "suffix:Hz") var rate := 10.0:
	set(hertz):
		if hertz >= 0.1 and hertz <= 1000.0:
			rate = hertz
			_stop_sleeping()
		else:
			push_error("APSReplica.rate: the value must be from 0.1 to 1000, not %s." % hertz)

var _hub: _HUB
var _sleepers: _SLEEPERS
# On the authority: who is told, the signals since they were, and the mirror at that time.
var _audiences := []
var _signals := []
var _mirror := []
var _clock := 0.0
# On another peer: what it has been told, and the ticket and path of its request.
var _view: _VIEW
var _ticket := 0
var _path: NodePath


# Peers must hear of a guard that is knocked out, and notice a lost connection in a pause menu.
func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS


# A game's script that extends the class keeps its own _ready and _physics_process, asleep or not.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			_tick(get_physics_process_delta_time())
		NOTIFICATION_ENTER_TREE, NOTIFICATION_PATH_RENAMED:
			_stop_sleeping()
		NOTIFICATION_EXIT_TREE:
			_leave_sleepers()
			if _has_hub():
				_hub.note_exit(self, _ticket)
		NOTIFICATION_READY:
			if perception == null:
				perception = _FIND.perception_for(self)
		NOTIFICATION_PREDELETE:
			_let_go()


func _tick(seconds: float) -> void:
	_clock += seconds
	var peer := multiplayer.multiplayer_peer
	# Only a tick that emits no signal may end in sleep, since a handler can change anything.
	var is_silent := _view == null or _view.is_blank()
	if perception == null or peer == null or peer is OfflineMultiplayerPeer:
		_stop_serving()
		_stop_following()
		if is_silent:
			_sleep()
		return
	var status := peer.get_connection_status()
	if status == peer.CONNECTION_CONNECTED:
		_find_hub()
	if status == peer.CONNECTION_CONNECTED and is_multiplayer_authority():
		_stop_following()
		if _serve() and is_silent:
			_sleep()
	elif status != peer.CONNECTION_DISCONNECTED or _view:
		_stop_serving()
		var had_view := _view != null
		_follow()
		if is_silent and had_view:
			_sleep()
	else:
		_sleep()


func _sleep() -> void:
	if is_inside_tree():
		_sleepers = _SLEEPERS.of(self)
		_sleepers.add(self, _hub if _has_hub() else null, rate if _audiences else 0.0)
		set_physics_process_internal(false)


func _stop_sleeping() -> void:
	_leave_sleepers()
	set_physics_process_internal(true)


func _leave_sleepers() -> void:
	if _sleepers:
		_sleepers.remove(self)


func _wake_if_shown_or_hidden() -> void:
	var ai := perception
	for audience: _AUDIENCE in _audiences:
		if audience.has_new_view_of(ai):
			_stop_sleeping()


func _find_hub() -> void:
	if not (_has_hub() and _hub.multiplayer == multiplayer):
		_stop_serving()
		_end_request()
		_hub = _HUB.of(self)


func _has_hub() -> bool:
	return is_instance_valid(_hub) and _hub.is_inside_tree()


# Returns whether every audience knows all that there is to tell, until this node is woken.
func _serve() -> bool:
	# A handler of the signals that end following may have taken the guard away.
	if perception == null or not _has_hub():
		return false
	_audiences = _hub.serve(self)
	var signals := _signals
	_signals = []
	if _audiences.is_empty():
		return true
	var mirror: Array = perception.call(&"_get_mirror", [], 0, 0.0)
	var is_due := _HUB.is_due(rate)
	var may_sleep := is_due and _FIND.lets_sleep(perception, self)
	if is_due or signals or mirror != _mirror:
		_mirror = mirror
		for audience: _AUDIENCE in _audiences:
			audience.look(perception, mirror, signals, _clock)
			if is_due:
				_hub.send(audience)
	return may_sleep


func _stop_serving() -> void:
	_audiences = []
	_signals.clear()
	if _has_hub():
		_hub.stop_serving(self)


func _follow() -> void:
	var is_answered := _has_hub() and _hub.authority_of(_ticket) == get_multiplayer_authority()
	if not is_answered:
		_end_request()
	if _has_hub() and not (is_answered and _path == get_path()):
		_ticket = _hub.follow(self, _ticket)
		_path = get_path()
	if _view == null:
		_view = _VIEW.new(perception)
	if not is_answered:
		_view.clear()
	elif _HUB.is_due(rate):
		_view.refresh()


# The hub calls this with each update from the authority.
func _take(signals: Array, mirror: Array) -> void:
	_stop_sleeping()
	if _view and perception:
		_view.take(_hub.get_parent(), signals, mirror)


func _end_request() -> void:
	if _has_hub():
		_hub.stop_following(_ticket)
	_ticket = 0


func _stop_following() -> void:
	var view := _view
	if view == null:
		return
	_view = null
	_end_request()
	if perception:
		view.clear()
	if perception:
		perception.call(&"_set_mirror", null)


func _let_go() -> void:
	_listen(&"disconnect")
	_end_request()
	if _view and perception:
		perception.call(&"_set_mirror", null)
	_view = null


func _listen(action: StringName) -> void:
	if perception:
		for index in _MESSAGE.SIGNALS.size():
			perception.call(action, _MESSAGE.SIGNALS[index], _record.bind(index))
		perception.call(action, &"state_loaded", _on_state_loaded)


func _record(...values: Array) -> void:
	if _audiences and is_inside_tree():
		_signals.append([values.pop_back()] + values)
		_stop_sleeping()


# A load on a client must not replace what the authority has said.
func _on_state_loaded() -> void:
	if _view:
		_view.apply()
