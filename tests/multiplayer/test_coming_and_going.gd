extends "res://tests/multiplayer/peers.gd"
## Replicated guards that come, go, or leave play. As in every test, any error in the log fails it.

const SHOWN := [true, true, true]
const GONE := [false, false, false]


func test_either_peer_may_load_the_level_first_and_free_it_first():
	await in_both_dimensions(_levels_come_and_go)


func test_a_spawner_spawns_hides_and_despawns_a_guard():
	await in_both_dimensions(_a_spawned_guard)


func test_a_guard_that_leaves_play_on_the_server_is_gone_until_it_is_back():
	await in_both_dimensions(_a_guard_leaves_play)


func test_a_guard_that_moves_in_the_tree_or_is_pooled_on_a_client_is_still_followed():
	await in_both_dimensions(_a_guard_moves)


func test_a_guard_senses_for_itself_once_its_peer_is_null():
	await in_both_dimensions(_a_client_leaves)


func test_a_client_that_connects_again_follows_again():
	await in_both_dimensions(_a_client_returns)


func test_the_multiplayer_root_itself_may_be_replaced():
	await in_both_dimensions(_a_root_is_replaced)


func test_a_client_can_become_the_authority():
	await in_both_dimensions(_authority_moves)


func test_a_clients_guard_sees_and_is_blinded_as_the_servers_is():
	await in_both_dimensions(_a_flashbang)


func test_a_disabled_target_is_lost_and_forgotten_once():
	await in_both_dimensions(_a_target_is_disabled)


func test_a_load_on_a_client_leaves_what_the_server_said():
	await in_both_dimensions(_a_client_loads)


func _chase():
	post_guards()
	add_players("Player", at(5))
	await until_tracked_on(clients)


func _levels_come_and_go():
	var hero := add_players("Player", at(5))
	for order in [[clients[0], server, clients[1]], [server] + clients]:
		for world in order:
			post_guards([world])
			await seconds(3)
		await until_tracked_on(clients)
		for world in order:
			world.get_node("Guard").free()
			for step in 30:
				hero.position = at(5, step / 30.0)
				await ticks(6)
			if world == server:
				equal([state_on(clients[1]), display_on(clients[1])], [0, GONE])


func _a_spawned_guard():
	var spawners := []
	var spawn := func(_data):
		var actor := new_guard()
		actor.add_child(new_synchronizer(), true)
		return actor
	for world in everyone():
		var settings := {spawn_path = ^"..", spawn_function = spawn}
		spawners.append(configure(MultiplayerSpawner.new(), settings))
		world.add_child(spawners[-1], true)
	var hero := add_players("Player", at(5))
	for life in 2:
		var actor: Node = spawners[0].spawn(0)
		for is_public in [true, false, true]:
			actor.get_node("MultiplayerSynchronizer").public_visibility = is_public
			hero.position = at(5, float(is_public))
			await seconds(1)
			equal(clients[0].has_node("Guard"), is_public)
		await until_tracked_on(clients)
		hero.position = at(4)
		actor.queue_free()
		await seconds(3)
		check(not clients[0].has_node("Guard"))


func _a_guard_leaves_play():
	await _chase()
	var actor := server.get_node("Guard")
	var switches := [
		func(is_on): actor.get_node("AI").enabled = is_on,
		func(is_on): actor.process_mode = PROCESS_MODE_INHERIT if is_on else PROCESS_MODE_DISABLED,
		func(is_on): (server.add_child if is_on else server.remove_child).call(actor),
	]
	for switch in switches:
		for is_on in [false, true]:
			switch.call(is_on)
			await seconds(1)
			for world in everyone() if actor.is_inside_tree() else clients:
				equal(display_on(world), SHOWN if is_on else GONE, world.name)
	get_tree().paused = true
	await seconds(1)
	equal(clients.map(display_on), [SHOWN, SHOWN], "in a pause:")
	get_tree().paused = false


func _a_guard_moves():
	await _chase()
	await seconds(2)
	var heard := SignalLog.new(ai_of(clients[0]))
	var actors := everyone().map(func(world): return world.get_node("Guard"))
	for called in ["Captain", "Guard"]:
		for actor in actors:
			var world: Node = actor.get_parent()
			world.remove_child(actor)
			actor.name = called
			world.add_child(actor)
			await seconds(0.3)
	equal(heard.story(), [])
	clients[0].remove_child(actors[1])
	server.get_node("Player").position = at(500)
	await until(func(): return state_on(clients[1]) == APS.STATE_LOST)
	clients[0].add_child(actors[1])
	await seconds(0.5)
	equal(state_on(clients[0]), APS.STATE_LOST)


func _a_client_leaves():
	await _chase()
	var heard := SignalLog.new(ai_of(clients[0]))
	clients[0].multiplayer.multiplayer_peer.close()
	clients[0].multiplayer.multiplayer_peer = null
	await seconds(4)
	equal(heard.story(), ["forget", "suspect", "detect", "track"])
	equal(display_on(clients[0]), SHOWN)


func _a_client_returns():
	await _chase()
	clients[0].multiplayer.multiplayer_peer.close()
	var peer := ENetMultiplayerPeer.new()
	peer.create_client("127.0.0.1", server_port())
	clients[0].multiplayer.multiplayer_peer = peer
	server.get_node("Player").position = at(3)
	await seconds(2)
	await until_tracked_on(clients)
	near(ai_of(clients[0]).get_last_known_position(clients[0].get_node("Player")), at(3), 0.5)


func _a_root_is_replaced():
	post_guards()
	await seconds(1)
	var called := clients[0].name
	clients[0].free()
	clients[0] = configure(SubViewport.new(), {own_world_3d = true, name = called})
	add_child(clients[0])
	await seconds(0.2)
	add_players("Player", at(5))
	await until_tracked_on([clients[1]])
	post_guards([clients[0]])
	await until_tracked_on(clients)


func _authority_moves():
	await _chase()
	for world in everyone():
		world.get_node("Guard").set_multiplayer_authority(id_of(clients[0]))
	clients[0].get_node("Player").position = at(3)
	await seconds(4)
	await until_tracked_on(everyone())
	for world in everyone():
		near(ai_of(world).get_last_known_position(world.get_node("Player")), at(3), 0.5)


func _a_flashbang():
	await _chase()
	var pain: APSPainType = configure(APSPainType.new(), {sense_effects = {vision = 1.0}})
	ai_of(server).profile = profile({vision = APSVisionSense.new(), pain = APSPainSense.new()})
	pain.decay_rate = 0
	for step in [[ai_of(server).report_pain, false], [ai_of(server).clear_pain, true]]:
		step[0].call(pain)
		await seconds(2)
		for world in everyone():
			var hero: Node = world.get_node("Player")
			equal(world.get_node("Guard/Cone").contains(at(5)), step[1], world.name)
			equal(ai_of(world).can_see(hero), step[1], world.name)
			equal(hero in ai_of(world).get_visible_targets(), step[1], world.name)


func _a_target_is_disabled():
	await _chase()
	var logs := [ai_of(server), ai_of(clients[0])].map(SignalLog.new)
	server.get_node("Player").get_child(-1).enabled = false
	await seconds(1)
	equal(logs.map(func(heard): return heard.story()), [["lost", "forget"], ["lost", "forget"]])


func _a_client_loads():
	var blank: PackedByteArray = (guard_2d() if is_2d else guard()).save_state()
	await _chase()
	equal(ai_of(clients[0]).load_state(blank), OK)
	equal(state_on(clients[0]), APS.STATE_TRACKED)
