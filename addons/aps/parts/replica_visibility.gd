extends RefCounted
## Tells which peers the MultiplayerSynchronizers under a multiplayer root hide a node from.

var _hub: Node
var _synchronizers: Dictionary[MultiplayerSynchronizer, bool] = {}
## The synchronizers of each node that is the root of some, and their answers, on tick `_tick`.
var _by_root: Dictionary[Node, Array] = {}
var _answers: Dictionary[MultiplayerSynchronizer, Dictionary] = {}
var _tick := -1
var _has_met_any := false
## The answers of the synchronizers that run their filters only when the game says so.
var _kept: Dictionary[MultiplayerSynchronizer, Dictionary] = {}


func _init(hub: Node) -> void:
	_hub = hub
	hub.get_tree().node_added.connect(_on_node_added)
	for node in hub.get_parent().find_children("*", "MultiplayerSynchronizer", true, false):
		_on_node_added(node)


## Whether a node is in the tree, and neither it nor any node above it is hidden from a peer.
func shows(node: Node, peer: int) -> bool:
	if not node.is_inside_tree():
		return false
	if _tick != Engine.get_physics_frames():
		_find_roots()
	while node and _by_root:
		if node in _by_root and not _any_shows(_by_root[node], peer):
			return false
		node = node.get_parent()
	return true


## Whether any synchronizer has ever been under the root.
func can_hide() -> bool:
	return _has_met_any


func _on_node_added(node: Node) -> void:
	var synchronizer := node as MultiplayerSynchronizer
	if synchronizer and is_instance_valid(_hub) and _hub.get_parent().is_ancestor_of(synchronizer):
		_synchronizers[synchronizer] = true
		_has_met_any = true
		synchronizer.tree_exiting.connect(_on_exiting.bind(synchronizer), CONNECT_ONE_SHOT)
		_tick = -1


func _on_exiting(synchronizer: MultiplayerSynchronizer) -> void:
	_synchronizers.erase(synchronizer)
	_stop_keeping(synchronizer)
	_tick = -1


# No signal tells of a change of root_path or visibility_update_mode.
func _find_roots() -> void:
	_tick = Engine.get_physics_frames()
	_by_root.clear()
	_answers.clear()
	var own_id := _hub.multiplayer.get_unique_id()
	for synchronizer in _synchronizers:
		var root := synchronizer.get_node_or_null(synchronizer.root_path)
		if root == null:
			continue
		var is_own := synchronizer.get_multiplayer_authority() == own_id
		var all: Array = _by_root.get_or_add(root, [])
		# As when Godot spawns a node, this peer's own synchronizers overrule those of other peers.
		var has_own: bool = not all.is_empty() and all[0].get_multiplayer_authority() == own_id
		if is_own and not has_own:
			all.clear()
		if is_own or not has_own:
			all.append(synchronizer)
		if is_own and synchronizer.visibility_update_mode == synchronizer.VISIBILITY_PROCESS_NONE:
			_keep(synchronizer)
		elif _kept:
			_stop_keeping(synchronizer)


func _any_shows(synchronizers: Array, peer: int) -> bool:
	for synchronizer: MultiplayerSynchronizer in synchronizers:
		if synchronizer.get_multiplayer_authority() == peer or _one_shows(synchronizer, peer):
			return true
	return false


func _one_shows(synchronizer: MultiplayerSynchronizer, peer: int) -> bool:
	# A synchronizer that updates by itself is processed only while it has filters.
	var may_have_filters := (
		synchronizer.visibility_update_mode == synchronizer.VISIBILITY_PROCESS_NONE
		or synchronizer.is_processing_internal()
		or synchronizer.is_physics_processing_internal()
	)
	if not may_have_filters:
		return _lists(synchronizer, peer)
	var answers: Dictionary = _kept.get(synchronizer, _answers.get_or_add(synchronizer, {}))
	if peer not in answers:
		answers.merge(_ask(synchronizer, _hub.multiplayer.get_peers()))
	return answers.get(peer, false)


func _lists(synchronizer: MultiplayerSynchronizer, peer: int) -> bool:
	return synchronizer.public_visibility or synchronizer.get_visibility_for(peer)


func _keep(synchronizer: MultiplayerSynchronizer) -> void:
	if synchronizer not in _kept:
		_kept[synchronizer] = _ask(synchronizer, _hub.multiplayer.get_peers())
		synchronizer.visibility_changed.connect(_on_visibility_changed.bind(synchronizer))


func _stop_keeping(synchronizer: MultiplayerSynchronizer) -> void:
	if _kept.erase(synchronizer):
		synchronizer.visibility_changed.disconnect(_on_visibility_changed)


func _on_visibility_changed(peer: int, synchronizer: MultiplayerSynchronizer) -> void:
	var peers := PackedInt32Array([peer]) if peer else _hub.multiplayer.get_peers()
	_kept[synchronizer].merge(_ask(synchronizer, peers), true)


## Whether a synchronizer shows its root to each of these peers.
##
## Scripts cannot read a synchronizer's filters, and get_visibility_for ignores them. But Godot runs
## them in order, up to the first refusal, for each peer that an RPC is broadcast to. So an offline
## API broadcasts one, and a last filter notes who got that far. It refuses all, so nothing is sent.
func _ask(synchronizer: MultiplayerSynchronizer, peers: PackedInt32Array) -> Dictionary:
	var answers := {}
	var note := func(peer: int) -> bool:
		answers[peer] = _lists(synchronizer, peer)
		return false
	var api := SceneMultiplayer.new()
	api.server_relay = false
	for peer in peers:
		answers[peer] = false
		api.multiplayer_peer.peer_connected.emit(peer)
	synchronizer.add_visibility_filter(note)
	api.object_configuration_add(_hub, synchronizer)
	api.rpc(0, _hub, &"_tell", [[]])
	api.object_configuration_remove(_hub, synchronizer)
	synchronizer.remove_visibility_filter(note)
	return answers
