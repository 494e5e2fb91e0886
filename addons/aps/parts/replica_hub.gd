extends Node
## Carries the messages of every APSReplica under one multiplayer root.
##
## Godot logs an error for an RPC to a node that the other peer lacks, and guards come and go. So
## RPCs go only between hubs, which stay. A peer asks for a guard by its path, with a ticket that
## the authority's updates then carry.

## A peer with a hub has come or gone, or this hub is leaving.
signal peers_changed

const Audience := preload("replica_audience.gd")
const Message := preload("replica_message.gd")
const Visibility := preload("replica_visibility.gd")

const _NAME := "APSReplicas"
# Raw packets need no node, so these tell a peer whether RPCs can reach this hub.
const _HELLO := "APSReplica: hello"
const _GOODBYE := "APSReplica: goodbye"
const _MALFORMED := "is malformed or oversized"
# How many times a second requests are matched with guards.
const _MATCH_RATE := 10.0

var _api: MultiplayerAPI
var _greeted: Dictionary[int, bool] = {}
## The peers that have a hub, each with its audiences by ticket.
var _peers: Dictionary[int, Dictionary] = {}
## What each peer is sent at the end of this tick.
var _requests: Dictionary[int, Array] = {}
var _updates: Dictionary[int, Array] = {}
## The audiences of each replica that this peer is the authority of, by the replica's instance id.
var _served: Dictionary[int, Array] = {}
var _visibility: Visibility
## This peer's own requests, by ticket: the replica's instance id, and its authority.
var _followed: Dictionary[int, PackedInt64Array] = {}
var _last_ticket := 0
## The replicas that have left the tree since requests were last matched, by id, and their tickets.
var _left: Dictionary[int, bool] = {}
var _left_tickets: Dictionary[int, bool] = {}
## The audiences that no replica serves.
var _unbound: Dictionary[Audience, bool] = {}


func _init() -> void:
	name = _NAME
	process_mode = PROCESS_MODE_ALWAYS
	process_physics_priority = 1000


func _physics_process(_delta: float) -> void:
	if multiplayer != _api:
		_listen_to(multiplayer)
	var peer := _api.multiplayer_peer
	var is_online := peer and peer.get_connection_status() == peer.CONNECTION_CONNECTED
	var connected := _api.get_peers() if is_online else PackedInt32Array()
	for id: int in _greeted.keys() + _peers.keys():
		if id not in connected:
			_on_peer_changed(id)
	for id in connected:
		if id not in _greeted:
			_greet(id)
	if is_due(_MATCH_RATE):
		_match_requests()
	for id in _requests:
		_ask.rpc_id(id, _requests[id])
	for id in _updates:
		_tell.rpc_id(id, _updates[id])
	_requests.clear()
	_updates.clear()


func _exit_tree() -> void:
	var peer := _api.multiplayer_peer if _api else null
	if _api is SceneMultiplayer and peer:
		for id in _api.get_peers():
			if id in _greeted and peer.get_connection_status() == peer.CONNECTION_CONNECTED:
				_api.call(&"send_bytes", var_to_bytes(_GOODBYE), id)
	_listen_to(null)
	peers_changed.emit()


## The hub of a node's multiplayer API, which is made on first use.
static func of(node: Node) -> Node:
	var root: Node = node.get_tree().root
	if node.multiplayer is SceneMultiplayer:
		root = root.get_node(node.multiplayer.get(&"root_path"))
	var hub := root.get_node_or_null(_NAME)
	if hub == null:
		hub = new()
		root.add_child(hub, false, INTERNAL_MODE_BACK)
	return hub


## Whether this tick is one of `rate` a second. They are fixed, so a message's time tells nothing.
static func is_due(rate: float) -> bool:
	var step := rate / Engine.physics_ticks_per_second
	var tick := Engine.get_physics_frames()
	return floori(tick * step) != floori((tick - 1) * step)


## Says that this peer is a replica's authority, and returns the replica's audiences.
func serve(replica: Node) -> Array:
	return _served.get_or_add(replica.get_instance_id(), [])


func stop_serving(replica: Node) -> void:
	_release(replica.get_instance_id())


## A replica that is back in the tree by the next match keeps its audiences and its ticket.
func note_exit(replica: Node, ticket: int) -> void:
	_left[replica.get_instance_id()] = true
	_left_tickets[ticket] = true


## Whether a guard may be hidden from some peer.
func can_hide() -> bool:
	return _visibility != null and _visibility.can_hide()


## Sends an audience whatever is new to it.
func send(audience: Audience) -> void:
	var updates := audience.take_updates()
	if updates:
		_updates.get_or_add(audience.peer, []).append_array(updates)


## Asks a replica's authority for updates, or with a ticket tells it the replica's new path. Returns
## the ticket, or 0 if the authority has no hub yet.
func follow(replica: Node, ticket := 0) -> int:
	var authority := replica.get_multiplayer_authority()
	if authority not in _peers:
		return 0
	if ticket == 0:
		_last_ticket += 1
		ticket = _last_ticket
		_followed[ticket] = PackedInt64Array([replica.get_instance_id(), authority])
	_requests.get_or_add(authority, []).append([ticket, str(get_parent().get_path_to(replica))])
	return ticket


func stop_following(ticket: int) -> void:
	if ticket in _followed:
		_requests.get_or_add(_followed[ticket][1], []).append([ticket, ""])
		_followed.erase(ticket)


## The peer that answers a ticket, or 0 if none does any longer.
func authority_of(ticket: int) -> int:
	return _followed[ticket][1] if ticket in _followed else 0


func _listen_to(api: MultiplayerAPI) -> void:
	for id: int in _greeted.keys() + _peers.keys():
		_on_peer_changed(id)
	for step: Array in [[_api, &"disconnect"], [api, &"connect"]]:
		if step[0]:
			step[0].call(step[1], &"peer_connected", _on_peer_changed)
		if step[0] is SceneMultiplayer:
			step[0].call(step[1], &"peer_packet", _on_packet)
	_api = api


func _greet(id: int) -> void:
	_greeted[id] = true
	if _api is SceneMultiplayer:
		_api.call(&"send_bytes", var_to_bytes(_HELLO), id)
	else:
		_meet(id)


## Notes that a peer has a hub, and returns its audiences.
func _meet(id: int) -> Dictionary:
	if id not in _peers:
		_peers[id] = {}
		peers_changed.emit()
	return _peers[id]


func _on_packet(id: int, packet: PackedByteArray) -> void:
	if packet == var_to_bytes(_HELLO):
		# That peer may have had no hub to hear this one's greeting. An empty request answers it.
		_meet(id)
		_requests.get_or_add(id, [])
	elif packet == var_to_bytes(_GOODBYE):
		_forget(id)


# An id that connects again is another peer, as the server of a new game is.
func _on_peer_changed(id: int) -> void:
	_greeted.erase(id)
	_forget(id)


func _forget(id: int) -> void:
	for audience: Audience in _peers.get(id, {}).values():
		_unbind(audience)
	for table: Dictionary in [_peers, _requests, _updates]:
		table.erase(id)
	for ticket: int in _followed.keys():
		if authority_of(ticket) == id:
			_followed.erase(ticket)
	peers_changed.emit()


func _match_requests() -> void:
	for ticket in _left_tickets:
		if ticket in _followed and not _in_tree(_followed[ticket][0]):
			stop_following(ticket)
	for id in _left:
		if not _in_tree(id):
			_release(id)
	_left.clear()
	_left_tickets.clear()
	for audience: Audience in _unbound.keys():
		_bind(audience)


func _bind(audience: Audience) -> void:
	var replica := get_parent().get_node_or_null(audience.path)
	if replica and replica.get_instance_id() in _served:
		audience.replica = replica.get_instance_id()
		_served[audience.replica].append(audience)
		_unbound.erase(audience)
		replica.call(&"_stop_sleeping")
	else:
		audience.look_away()
		send(audience)


func _unbind(audience: Audience) -> void:
	_served.get(audience.replica, []).erase(audience)
	_unbound.erase(audience)


func _release(replica: int) -> void:
	for audience: Audience in _served.get(replica, []):
		audience.replica = 0
		_unbound[audience] = true
	_served.erase(replica)


func _in_tree(id: int) -> Node:
	var node := instance_from_id(id) as Node
	return node if node and node.is_inside_tree() else null


## Each request is a ticket and a replica's path, or "" to end that request.
@rpc("any_peer", "reliable")
func _ask(requests: Variant) -> void:
	var id := multiplayer.get_remote_sender_id()
	var audiences := _meet(id)
	if not Message.are_requests(requests, audiences.size()):
		push_error("APSReplica: refused a malformed or oversized request from peer %d." % id)
		return
	for request: Array in requests:
		var audience: Audience = audiences.get(request[0])
		if audience == null:
			_visibility = _visibility if _visibility else Visibility.new(self)
			audience = Audience.new(get_parent(), _visibility)
			audience.peer = id
			audience.ticket = request[0]
			audiences[audience.ticket] = audience
			_unbound[audience] = true
		audience.path = request[1]
		if audience.path.is_empty():
			_unbind(audience)
			audiences.erase(audience.ticket)


@rpc("any_peer", "reliable")
func _tell(updates: Variant) -> void:
	var id := multiplayer.get_remote_sender_id()
	var problem := _problem_of(updates, id) if updates is Array else _MALFORMED
	if problem:
		push_error("APSReplica: refused a message from peer %d, which %s." % [id, problem])
		return
	# An update may have crossed the end of its request, and a handler may free any guard.
	for update: Array in updates:
		var replica := _in_tree(_followed[update[0]][0]) if update[0] in _followed else null
		if replica:
			replica.call(&"_take", update[1], update[2])
		else:
			stop_following(update[0])


func _problem_of(updates: Array, sender: int) -> String:
	for update: Variant in updates:
		if not (update is Array and update.size() == 3 and update[0] is int):
			return _MALFORMED
		if update[0] > _last_ticket or authority_of(update[0]) not in [0, sender]:
			return "only the guard's authority may send"
		var replica := _in_tree(_followed[update[0]][0]) if update[0] in _followed else null
		var ai: Node = replica.get(&"perception") if replica else null
		if ai and not Message.is_sound(update[1], update[2], ai is Node2D):
			return _MALFORMED
	return ""
