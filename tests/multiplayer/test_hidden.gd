extends "res://tests/multiplayer/peers.gd"
## What a MultiplayerSynchronizer hides from a client, APSReplica does not give away.

const ENDS := ["ai_forget", "ai_threat_changed", "ai_awareness_changed", "ai_attention_changed"]

## Whether the filters let the second client see.
var _is_allowed := false


func test_a_target_that_is_visible_to_one_peer_only():
	await in_both_dimensions(_story.bind(_by_peer.bind(^"Room/Player", ^"Room/Player")))


func test_a_target_under_a_hidden_node():
	await in_both_dimensions(_story.bind(_by_peer.bind(^"Room", ^"Room")))


func test_a_target_whose_synchronizer_is_elsewhere():
	await in_both_dimensions(_story.bind(_by_peer.bind(^"Room/Player", ^"Wall")))


func test_a_target_that_a_filter_hides():
	for mode in 3:
		await in_both_dimensions(_story.bind(_by_filter.bind(mode)))


func test_a_hidden_guard():
	await in_both_dimensions(_story.bind(_by_peer.bind(^"Guard", ^"Guard")))


func test_a_public_synchronizer_of_a_players_input_does_not_give_the_player_away():
	var hide := func():
		synchronize(^"Room/Player").set_multiplayer_authority(id_of(clients[0]))
		return _by_peer(^"Room/Player", ^"Room/Player")
	await in_both_dimensions(_story.bind(hide))


func test_a_filter_that_is_run_by_hand_counts_only_once_it_is():
	await in_both_dimensions(_a_filter_waits_for_its_update)


func test_a_hidden_target_changes_nothing_that_a_client_hears_of_the_others():
	await in_both_dimensions(_two_players_and_a_spy)


func test_a_hidden_cover_is_not_named():
	await in_both_dimensions(_a_player_goes_behind_a_hidden_wall)


## `hide` hides the player or the guard from the second client, and returns a switch for that.
func _story(hide: Callable):
	_is_allowed = false
	post_guards()
	for world in everyone():
		world.add_child(configure(Node.new(), {name = "Room"}))
	var hero := add_players("Player", at(500), ^"Room")
	var set_shown: Callable = hide.call()
	var heard := SignalLog.new(ai_of(clients[1]))
	var updates: Array = clients[1].get_node("Guard/Replica").updates
	await seconds(1)
	updates.clear()
	for step in [[5, APS.STATE_TRACKED], [500, APS.STATE_REMEMBERED], [4, APS.STATE_TRACKED]]:
		hero.position = at(step[0])
		await until(func(): return state_on(clients[0], "Room/Player") == step[1], 20.0)
	equal([updates, heard.entries], [[], []], "while hidden:")

	set_shown.call(true)
	await until_tracked_on(clients, "Room/Player")
	var ai := ai_of(clients[1])
	var copy := clients[1].get_node("Room/Player")
	near(ai.get_last_known_position(copy), hero.position, 0.5)
	var beginning := ["ai_state_changed", "ai_detect", "ai_track"]
	equal(names_in(heard), beginning + ENDS.slice(1), "once shown:")
	equal(ai.get_attention_target(), copy)

	heard.clear()
	set_shown.call(false)
	await seconds(0.5)
	equal(names_in(heard), ["ai_state_changed"] + ENDS + ["ai_all_clear"], "hidden again:")
	equal([ai.get_known_targets().size(), ai.get_detection_progress()], [0, 0.0])
	updates.clear()
	var witness := SignalLog.new(ai_of(clients[0]))
	# Godot's own code fails if a synchronizer outlives its root.
	for world in everyone():
		world.get_node("Wall").free()
	hero.free()
	await seconds(1)
	equal([updates, witness.story()], [[], ["lost"]], "freed:")


func _by_peer(path: NodePath, under: NodePath) -> Callable:
	var synchronizer := synchronize(path, under)
	synchronizer.public_visibility = false
	synchronizer.set_visibility_for(id_of(clients[0]), true)
	return func(is_shown): synchronizer.set_visibility_for(id_of(clients[1]), is_shown)


func _by_filter(mode: int, path := ^"Room/Player") -> Callable:
	var synchronizer := synchronize(path)
	synchronizer.visibility_update_mode = mode
	synchronizer.add_visibility_filter(func(_peer): return true)
	var first := id_of(clients[0])
	synchronizer.add_visibility_filter(func(peer): return peer == first or _is_allowed)
	synchronizer.update_visibility()
	return func(is_shown):
		_is_allowed = is_shown
		if mode == synchronizer.VISIBILITY_PROCESS_NONE:
			synchronizer.update_visibility()


func _a_filter_waits_for_its_update():
	_is_allowed = false
	post_guards()
	add_players("Player", at(5))
	var set_shown := _by_filter(MultiplayerSynchronizer.VISIBILITY_PROCESS_NONE, ^"Player")
	await until_tracked_on([clients[0]])
	_is_allowed = true
	await seconds(1)
	equal(state_on(clients[1]), APS.STATE_UNDETECTED)
	set_shown.call(true)
	await until_tracked_on(clients)


## The second guard never senses the spy, so its client's signals are the ones to match.
func _two_players_and_a_spy():
	post_guards()
	post_guards(everyone(), "Control")
	var players := [add_players("Near", at(500)), add_players("Far", at(500))]
	var spy := add_players("Spy", at(2, -0.8))
	_by_peer(^"Spy", ^"Spy")
	server.get_node("Control/AI").set_target_ignored(spy, true)
	var logs := [ai_of(clients[1]), clients[1].get_node("Control/AI")].map(SignalLog.new)
	await until_tracked_on([clients[0]], "Spy")
	for step in [[1, at(12, 2)], [0, at(5)], [0, at(500)], [1, at(500)]]:
		players[step[0]].position = step[1]
		await seconds(5)
		equal(ai_of(clients[0]).get_attention_target().name, "Spy")
	await seconds(10)
	var stories := logs.map(func(heard): return heard.entries.map(_in_words))
	equal(stories[0], stories[1])
	equal([logs[0].count("ai_attention_changed") > 1, logs[0].count("ai_all_clear")], [true, 1])
	check("Spy" not in str(clients[1].get_node("Guard/Replica").updates), "the spy is never named")


func _a_player_goes_behind_a_hidden_wall():
	post_guards()
	add_players("Player", at(6))
	await until_tracked_on(clients)
	var logs := clients.map(func(world): return SignalLog.new(ai_of(world)))
	for world in everyone():
		var screen: Node = wall_2d() if is_2d else wall()
		screen.name = "Screen"
		screen.reparent(world)
	_by_peer(^"Screen", ^"Screen")
	await until(func(): return logs.all(func(heard): return heard.count("ai_lost") == 1))
	var covers := logs.map(func(heard): return heard.last("ai_lost").cover)
	equal(covers, [clients[0].get_node("Screen"), null])


func _in_words(entry: Dictionary) -> String:
	var words := entry.values().filter(func(it): return it is String or it is int or it is Node)
	return " ".join(words.map(func(it): return it.name if it is Node else it))
