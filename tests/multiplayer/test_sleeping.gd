extends "res://tests/multiplayer/peers.gd"
## Replicas sleep while there is nothing to tell, and wake for all that there is.


func is_asleep(world: Viewport) -> bool:
	return not world.get_node("Guard/Replica").is_physics_processing_internal()


## Waits until the replicas have slept through a whole half second.
func until_asleep(worlds := everyone()):
	await seconds(1.0)
	for tick in 30:
		await ticks(1)
		if not check(worlds.all(is_asleep), "the replicas sleep"):
			return


func is_in_play_on(world: Viewport) -> bool:
	return ai_of(world).call(&"_is_in_play")


func test_a_clients_parts_wake_as_the_servers_guard_notices():
	await in_both_dimensions(
		func():
			post_guards()
			var thief := add_players("Player", at(-500))
			var board := {}
			var link: APSBlackboard = configure(APSBlackboard.new(), {blackboard = board})
			clients[0].get_node("Guard").add_child(link)
			var meter: APSDetectionMeter = clients[0].get_node("Guard/Meter")
			await until_asleep()
			check(not (meter.is_processing_internal() or link.is_physics_processing_internal()))
			thief.position = at(14)
			await until(func(): return ai_of(clients[0]).get_detection_progress() > 0.0)
			await ticks(1)
			check(meter.get_fill() > 0.0)
			equal(state_on(clients[0]), APS.STATE_UNDETECTED)
			thief.position = at(4)
			await until(func(): return board.aps_state == APS.STATE_TRACKED)
			thief.position = at(-500)
			ai_of(server).forget_all_targets()
			await until_asleep()
			equal([board.aps_target, meter.is_showing()], [null, false])
	)


func test_clients_hear_of_a_calm_guard_that_leaves_play_or_is_hidden():
	await in_both_dimensions(
		func():
			post_guards()
			var actor := server.get_node("Guard")
			var synchronizer := synchronize(^"Guard")
			var rule := {is_shown = true}
			synchronizer.add_visibility_filter(func(_peer): return rule.is_shown)
			for switch in [
				func(is_on): ai_of(server).enabled = is_on,
				func(is_on):
					actor.process_mode = PROCESS_MODE_INHERIT if is_on else PROCESS_MODE_DISABLED,
				func(is_on): rule.is_shown = is_on,
			]:
				for is_on in [false, true]:
					await until_asleep()
					switch.call(is_on)
					await until(func(): return is_in_play_on(clients[0]) == is_on, 0.3)
					equal(is_in_play_on(clients[0]), is_on)
	)


func test_a_late_joiner_wakes_the_servers_replica():
	await in_both_dimensions(
		func():
			post_guards([server])
			await until_asleep([server])
			post_guards([clients[0]])
			await until_asleep([server, clients[0]])
			check(is_in_play_on(clients[0]))
			add_players("Player", at(4))
			await until_tracked_on([server, clients[0]])
			post_guards([clients[1]])
			await until_tracked_on([clients[1]])
	)


func test_a_new_authority_wakes_them_on_the_next_tick():
	await in_both_dimensions(
		func():
			post_guards()
			await until_asleep()
			for world in everyone():
				world.get_node("Guard").set_multiplayer_authority(id_of(clients[0]))
			await ticks(1)
			var is_following := func(world): return world.get_node("Guard/Replica")._view != null
			equal(everyone().map(is_following), [true, false, true])
			add_players("Player", at(4))
			await until_tracked_on(everyone())
	)


func test_going_offline_and_online_wakes_them_on_the_next_tick():
	await in_both_dimensions(
		func():
			post_guards()
			await until_asleep()
			var replica := clients[0].get_node("Guard/Replica")
			clients[0].multiplayer.multiplayer_peer.close()
			clients[0].multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
			await ticks(1)
			check(replica._view == null, "the guard senses for itself")
			await until_asleep()
			var peer := ENetMultiplayerPeer.new()
			peer.create_client("127.0.0.1", server_port())
			clients[0].multiplayer.multiplayer_peer = peer
			await ticks(1)
			check(replica._view != null, "the guard waits for the server")
			add_players("Player", at(4))
			await until_tracked_on(everyone())
	)


func test_a_new_multiplayer_api_wakes_them():
	await in_both_dimensions(
		func():
			post_guards()
			await until_asleep()
			var old := clients[0].multiplayer
			get_tree().set_multiplayer(SceneMultiplayer.new(), clients[0].get_path())
			await ticks(1)
			check(clients[0].get_node("Guard/Replica")._view == null, "the guard is offline")
			old.multiplayer_peer.close()
	)
