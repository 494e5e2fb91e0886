extends "res://tests/support/stage.gd"
## A player whose position is only set five times a second, as a server sees a remote player.


func sync(remote: Node3D, velocity: Vector3, count: int, each_tick := func(): pass):
	for step in count:
		remote.position += velocity * 0.2
		for tick in 12:
			await ticks(1)
			each_tick.call()


func test_its_speed_is_steady():
	var ai := guard()
	var remote := player(Vector3(-8, 0, -10))
	await sync(remote, Vector3.RIGHT * 5, 6)
	var speeds := []
	var note := func(): speeds.append(ai.get_belief_data(remote).velocity.x)
	await sync(remote, Vector3.RIGHT * 5, 6, note)
	near(speeds.min(), 5.0, 0.01)
	near(speeds.max(), 5.0, 0.01)


func test_it_is_felt_when_it_runs_into_a_guard_and_moves_nobody():
	ground()
	for case in [[0.0, 1, 1], [1.5, 1, 0], [0.0, 0, 0]]:
		var ai := guard()
		var signals := SignalLog.new(ai)
		var radius: float = ai.get_parent().get_child(0).shape.radius
		var end := Vector3(case[0], 0, 2 * radius + 0.002)
		var remote := player(end + Vector3.BACK * 3.6)
		remote.collision_mask = case[1] * ai.get_parent().collision_layer
		await ticks(5)
		await sync(remote, Vector3.FORWARD * 3, 6)
		equal(signals.count("ai_feel"), case[2], str(case))
		if case[2]:
			near(signals.last("ai_feel").strength, 0.5, 0.01)
			equal(ai.get_state(remote), APS.STATE_DETECTED)
		near(remote.position, end, 0.0001)
		equal(ai.get_parent().position, Vector3.ZERO)
		[ai.get_parent(), remote].map(func(node): node.free())


func test_with_a_peer_connected_it_is_felt_even_if_it_is_set_on_every_tick():
	var peers := [ENetMultiplayerPeer.new(), ENetMultiplayerPeer.new()]
	peers[0].set_bind_ip("127.0.0.1")
	peers[0].create_server(0)
	peers[1].create_client("127.0.0.1", peers[0].host.get_local_port())
	multiplayer.multiplayer_peer = peers[0]
	var is_connected := func():
		peers[1].poll()
		OS.delay_msec(1)
		return not multiplayer.get_peers().is_empty()
	await until(is_connected)
	var ai := guard()
	var signals := SignalLog.new(ai)
	var radius: float = ai.get_parent().get_child(0).shape.radius
	var remote := player(Vector3(0, 0, 2 * radius + 1))
	remote.collision_mask = ai.get_parent().collision_layer
	await glide(remote, Vector3.FORWARD * 2, 0.5)
	await ticks(2)
	equal(signals.count("ai_feel"), 1)
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
	peers.map(func(peer): peer.close())
