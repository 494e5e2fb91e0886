extends "res://tests/2d/plane.gd"
## The words for a server and its clients in one process, each with a world and a multiplayer API of
## its own, over ENet on 127.0.0.1.


## A replica that notes each update that reaches it.
class Tapped:
	extends APSReplica
	var updates := []

	func _take(signals: Array, mirror: Array) -> void:
		updates.append([signals, mirror])
		super(signals, mirror)


var is_2d := false
var server: Viewport
var clients: Array[Viewport] = []


## Plays a story in 3D and in 2D, each time with a server and two clients that have empty levels.
func in_both_dimensions(story: Callable):
	for flat in [false, true]:
		is_2d = flat
		server = _peer(0)
		clients = [_peer(server_port()), _peer(server_port())]
		await until(func(): return server.multiplayer.get_peers().size() == 2)
		await story.call()
		for world in everyone():
			if world.multiplayer.multiplayer_peer:
				world.multiplayer.multiplayer_peer.close()
			var path: NodePath = world.get_path()
			world.free()
			get_tree().set_multiplayer(null, path)


## Leaves the loopback time to deliver.
func _physics_process(_delta):
	OS.delay_usec(200)


func everyone() -> Array:
	return [server] + clients


func server_port() -> int:
	return server.multiplayer.multiplayer_peer.host.get_local_port()


func id_of(world: Viewport) -> int:
	return world.multiplayer.get_unique_id()


## The point this many metres ahead of the guard, and this many to its right.
func at(metres: float, aside := 0.0):
	return Vector2(metres, aside) * M if is_2d else Vector3(aside, 0, -metres)


## A guard's body, outside the tree, with children called AI, Replica, Meter and Cone.
func new_guard(called := "Guard") -> Node:
	var ai: Node = guard_2d() if is_2d else guard()
	var actor := ai.get_parent()
	remove_child(actor)
	actor.request_ready()
	actor.name = called
	ai.name = "AI"
	var cone: Node = APSVisionCone2D.new() if is_2d else APSVisionCone.new()
	var parts := {Replica = Tapped.new(), Meter = APSDetectionMeter.new(), Cone = cone}
	for part in parts:
		actor.add_child(configure(parts[part], {name = part}))
	return actor


func post_guards(worlds := everyone(), called := "Guard"):
	for world in worlds:
		world.add_child(new_guard(called))


## Puts a player in every world, and returns the server's.
func add_players(called: String, point, under := ^".") -> Node:
	for world in everyone():
		var parent: Node = world.get_node(under)
		var actor: Node = player_2d(point, {}, parent) if is_2d else player(point, {}, parent)
		actor.name = called
	return server.get_node(under).get_node(called)


## Gives every world a synchronizer of the node at `path`, and returns the server's.
func synchronize(path: NodePath, under := path) -> MultiplayerSynchronizer:
	var made := []
	for world in everyone():
		made.append(new_synchronizer())
		world.get_node(under).add_child(made[-1], true)
		made[-1].root_path = made[-1].get_path_to(world.get_node(path))
	return made[0]


func new_synchronizer() -> MultiplayerSynchronizer:
	var settings := {replication_config = SceneReplicationConfig.new()}
	return configure(MultiplayerSynchronizer.new(), settings)


func ai_of(world: Viewport) -> Node:
	return world.get_node("Guard/AI")


func state_on(world: Viewport, called := "Player") -> int:
	return ai_of(world).get_state(world.get_node(called))


func until_tracked_on(worlds: Array, called := "Player"):
	var is_tracked := func(world): return state_on(world, called) == APS.STATE_TRACKED
	check(await until(func(): return worlds.all(is_tracked)), "%s is tracked" % called)


## Whether a world's guard has a cone, shows a meter, and has any detection progress.
func display_on(world: Viewport) -> Array:
	return [
		world.get_node("Guard/Cone").mesh.get_surface_count() > 0,
		world.get_node("Guard/Meter").is_showing(),
		ai_of(world).get_detection_progress() > 0.0,
	]


func names_in(heard: SignalLog) -> Array:
	return heard.entries.map(func(entry): return entry.signal)


func _peer(port: int) -> Viewport:
	var world: SubViewport = configure(SubViewport.new(), {own_world_3d = true})
	add_child(world, true)
	var peer := ENetMultiplayerPeer.new()
	if port:
		peer.create_client("127.0.0.1", port)
	else:
		peer.set_bind_ip("127.0.0.1")
		peer.create_server(0)
	get_tree().set_multiplayer(SceneMultiplayer.new(), world.get_path())
	world.multiplayer.multiplayer_peer = peer
	ground().reparent(world)
	place(Camera3D.new(), Vector3(0, 3, 8), world)
	return world
