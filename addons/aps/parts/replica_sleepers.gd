extends RefCounted
## The sleeping APSReplicas of one multiplayer API. It wakes them for the changes that Godot has no
## signal for: a new peer, connection, authority or API, and a guard that is hidden or shown.

const Hub := preload("replica_hub.gd")

const _META := &"_aps_sleepers"
# How many replicas are asked on each tick whether they still have this API.
const _API_POLLS := 32

var _api: MultiplayerAPI
var _hub: Hub
## The multiplayer peer's instance id and connection status, when the replicas fell asleep.
var _link: Array[int] = []
## Each replica's authority, and the same as two lists, which are emptied by any change.
var _sleepers: Dictionary[Node, int] = {}
var _replicas: Array[Node] = []
var _authorities: Array[int] = []
## The replicas that have audiences, by their rates.
var _serving: Dictionary[float, Dictionary] = {}
var _next_poll := 0


## The sleepers of a node's multiplayer API. They last for as long as a replica holds them.
static func of(node: Node) -> RefCounted:
	var api := node.multiplayer
	var sleepers := instance_from_id(api.get_meta(_META, 0)) as RefCounted
	if sleepers == null:
		sleepers = new()
		sleepers.set(&"_api", api)
		api.set_meta(_META, sleepers.get_instance_id())
		node.get_tree().physics_frame.connect(Callable(sleepers, &"_poll"))
	return sleepers


## `hub` is null while the replica has none. `rate` is 0 unless the replica has audiences.
func add(replica: Node, hub: Hub, rate: float) -> void:
	_check_link()
	if hub and hub != _hub:
		_hub = hub
		if not hub.peers_changed.is_connected(_wake_all):
			hub.peers_changed.connect(_wake_all)
	_sleepers[replica] = replica.get_multiplayer_authority()
	_replicas = []
	if rate > 0.0:
		_serving.get_or_add(rate, {})[replica] = true


func remove(replica: Node) -> void:
	if not _sleepers.erase(replica):
		return
	_replicas = []
	for rate: float in _serving.keys():
		if _serving[rate].erase(replica) and _serving[rate].is_empty():
			_serving.erase(rate)


func _poll() -> void:
	_check_link()
	if _replicas.is_empty():
		_replicas = _sleepers.keys()
		_authorities = _sleepers.values()
	var replicas := _replicas
	for _turn in mini(_API_POLLS, replicas.size()):
		_next_poll = (_next_poll + 1) % replicas.size()
		if replicas[_next_poll].multiplayer != _api:
			_wake_all()
			return
	if _link:
		_check_authorities(replicas, _authorities)
	if _serving and is_instance_valid(_hub) and _hub.can_hide():
		_check_visibility()


func _check_link() -> void:
	var peer := _api.multiplayer_peer
	var link: Array[int] = []
	if peer and peer is not OfflineMultiplayerPeer:
		link = [peer.get_instance_id(), peer.get_connection_status()]
	if link != _link:
		_link = link
		_wake_all()


func _check_authorities(replicas: Array[Node], authorities: Array[int]) -> void:
	var index := 0
	for replica in replicas:
		if replica.get_multiplayer_authority() != authorities[index]:
			replica.call(&"_stop_sleeping")
		index += 1


# A synchronizer's filter is a game's script, which may free every replica, and so this
# object, unless a variable holds it.
func _check_visibility() -> void:
	var held := self
	for rate: float in held._serving.keys():
		if Hub.is_due(rate):
			for replica: Variant in _serving.get(rate, {}).keys():
				if is_instance_valid(replica):
					replica.call(&"_wake_if_shown_or_hidden")


func _wake_all() -> void:
	for replica: Node in _sleepers.keys():
		replica.call(&"_stop_sleeping")
