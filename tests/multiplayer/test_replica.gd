extends "res://tests/support/scenario.gd"
## APSReplica, with this process as the server and two more as clients, over ENet on 127.0.0.1.

const Game := preload("res://tests/multiplayer/game.gd")

var game: Game
var server := ENetMultiplayerPeer.new()
var clients: Array[int] = []

var _folder := DirAccess.create_temp("replica")
var _processes := []


func _exit_tree():
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
	for process in _processes:
		if OS.is_process_running(process.pid):
			OS.kill(process.pid)
	game.queue_free()


## Keeps the server to real time, which is the clients' time.
func _physics_process(delta):
	OS.delay_usec(int(1e6 * delta))
	# On Windows a few errors fill a pipe, and the client would wait for ever.
	for process in _processes:
		process.stderr.get_buffer(4096)


func join():
	var arguments := ["--headless", "--quiet", "--path", ProjectSettings.globalize_path("res://")]
	arguments += ["--script", "res://tests/multiplayer/client.gd", "--"]
	arguments += [
		str(server.host.get_local_port()), _last_words_of(clients.size()), str(game.is_2d)
	]
	# A client's errors come back in its answers, and so stay out of this process's log.
	_processes.append(OS.execute_with_pipe(OS.get_executable_path(), arguments, false))
	await until(func(): return multiplayer.get_peers().size() > clients.size(), 60.0)
	clients.append(Array(multiplayer.get_peers()).filter(func(id): return id not in clients)[0])
	await until(func(): return game.replica._audiences.size() == clients.size())


func ask(client: int) -> Dictionary:
	await seconds(0.3)
	game.answers.clear()
	game.ask.rpc_id(clients[client])
	await until(func(): return not game.answers.is_empty())
	return game.answers.get(clients[client], {})


## The bytes a second that the server sends to its one client, with ENet's own.
func traffic(velocity: Vector3) -> float:
	server.host.pop_statistic(ENetConnection.HOST_TOTAL_SENT_DATA)
	await game.glide(game.hero, velocity, 2.0)
	return server.host.pop_statistic(ENetConnection.HOST_TOTAL_SENT_DATA) / 2.0


func host(is_2d: bool):
	server.set_bind_ip("127.0.0.1")
	server.create_server(0)
	multiplayer.multiplayer_peer = server
	game = Game.new()
	game.is_2d = is_2d
	get_tree().root.add_child(game)
	await join()
	game.spawn.rpc()


func test_a_client_follows_a_2d_guard():
	await host(true)
	game.hero.position = Vector2(200, 40)
	await game.until_state(game.ai, game.hero, APS.STATE_TRACKED)
	var facts := await ask(0)
	equal([facts.story, facts.state, facts.errors], [game.story, APS.STATE_TRACKED, []])
	near(facts.position, Vector2(200, 40), 1.0)
	equal(facts.cone[0], game.cone.detected_color)


func test_clients_follow_the_servers_guard_and_cannot_change_it():
	await host(false)
	await _a_calm_guard_sends_nothing_and_a_chase_sends_little()
	await _a_late_joiner_catches_up()
	await _bad_messages_change_nothing()
	await _a_knock_out_and_a_new_replica_reach_the_clients()
	await _a_despawn_and_a_lost_connection_leave_nothing_stuck()


func _a_calm_guard_sends_nothing_and_a_chase_sends_little():
	equal((await ask(0)).story, [], "a client's guard senses nothing:")
	var calm := await traffic(Vector3.ZERO)
	game.hero.position = Vector3(-2, 0, -6)
	await game.until_state(game.ai, game.hero, APS.STATE_TRACKED)
	var chase := await traffic(Vector3.RIGHT * 2)
	print("Bytes a second for a guard: %d when calm, %d in a chase" % [calm, chase])
	check(
		calm < 60 and chase < 2000, "only ENet's pings and receipts, and then ten messages a second"
	)
	game.replica.rate = 2
	check(await traffic(Vector3.LEFT * 2) < chase / 3, "a lower rate sends less")
	await one_error(["rate", "0.1"], game.replica.set.bind(&"rate", NAN))
	game.replica.rate = 10
	await seconds(0.5)
	for step in [[Game.AWAY, APS.STATE_LOST], [Vector3(1, 0, -4), APS.STATE_TRACKED]]:
		game.hero.position = step[0]
		await game.until_state(game.ai, game.hero, step[1])
	await seconds(2.5)
	var facts := await ask(0)
	equal([facts.story, facts.state, facts.errors], [game.story, APS.STATE_TRACKED, []])
	near(facts.position, game.hero.position)
	near(facts.confidence, game.ai.get_confidence(game.hero))
	equal(facts.shown, APSDetectionMeter.Mood.DETECTED)
	equal(facts.cone, [game.cone.detected_color, 1])


func _a_late_joiner_catches_up():
	await join()
	equal((await ask(1)).story, [], "with no player of its own yet:")
	game.spawn.rpc_id(clients[1])
	var facts := await ask(1)
	equal([facts.state, facts.errors], [APS.STATE_TRACKED, []])
	var names: Array = facts.story.map(func(line): return line.get_slice(" ", 0))
	equal(names.slice(0, 3), ["ai_state_changed", "ai_detect", "ai_track"])


func _bad_messages_change_nothing():
	var before := [await ask(0), await ask(1)]
	var row := ["Game/Player", APS.STATE_LOST, 0.5, Vector3.ONE, 0, &"vision", true]
	var head := Game.Message.BLANK
	var crowd := range(257).map(func(_index): return row)
	var flood := range(1025).map(func(_index): return [7, "Game/Player"])
	var updates := [[[], []], [[[99]], head], [[[0, "", 1]], head], [[], head + crowd]]
	updates += [[flood, head], [[], ["", 0, true, NAN]]]
	for edit in [[0, 5], [1, 9], [2, NAN], [2, 1.5], [3, Vector3.INF], [0, "x".repeat(2000)]]:
		var edited := row.duplicate()
		edited[edit[0]] = edit[1]
		updates.append([[], head + [edited]])
	var ticket: int = game.replica._audiences[0].ticket
	var bad := [7, [7]] + updates.map(func(update): return [[ticket] + update])
	bad.map(func(message): game.replica._hub._tell.rpc_id(clients[0], message))
	var requests := [7, [[1]], [[1, 2]], range(16385).map(func(index): return [index, "x"])]
	requests.map(func(message): game.replica._hub._ask.rpc_id(clients[0], message))
	bad += requests
	var facts := await ask(0)
	equal(facts.errors.filter(func(error): return "refused" in error).size(), bad.size())
	equal(facts.merged({errors = []}, true), before[0])

	var meddle := func():
		game.meddle.rpc_id(clients[0])
		await seconds(0.5)
	await one_error(["APSReplica", "only the guard's authority"], meddle)
	for client in 2:
		equal((await ask(client)).merged({errors = []}, true), before[client])
	equal(game.ai.get_state(game.hero), APS.STATE_TRACKED)


func _a_knock_out_and_a_new_replica_reach_the_clients():
	var actor := game.ai.get_parent()
	game.ai.forget_target(game.hero)
	actor.process_mode = PROCESS_MODE_DISABLED
	equal((await ask(0)).state, APS.STATE_UNDETECTED)
	actor.process_mode = PROCESS_MODE_INHERIT
	game.replica.free()
	game.replica = game.configure(APSReplica.new(), {name = "Replica"})
	actor.add_child(game.replica)
	await seconds(2.5)
	for client in 2:
		equal((await ask(client)).state, APS.STATE_TRACKED)


func _a_despawn_and_a_lost_connection_leave_nothing_stuck():
	game.despawn.rpc()
	for client in 2:
		var facts := await ask(client)
		equal([facts.known, facts.awareness, facts.errors], [0, APS.AWARENESS_UNAWARE, []])
		var ends: Array = facts.story.filter(func(line): return line in ["ai_lost", "ai_all_clear"])
		equal(ends, ["ai_all_clear", "ai_lost", "ai_all_clear"], "the knock-out, then the despawn:")
	game.spawn.rpc()
	game.hero.position = Vector3(0, 0, -4)
	await game.until_state(game.ai, game.hero, APS.STATE_TRACKED)
	equal((await ask(1)).state, APS.STATE_TRACKED)
	server.close()
	for client in 2:
		await until(func(): return FileAccess.file_exists(_last_words_of(client)))
		var facts: Dictionary = FileAccess.open(_last_words_of(client), FileAccess.READ).get_var()
		equal([facts.state, facts.story[-1], facts.errors], [0, "ai_all_clear", []])
		equal(facts.shown, APSDetectionMeter.Mood.CALM)


func _last_words_of(client: int) -> String:
	return _folder.get_current_dir().path_join(str(client))
