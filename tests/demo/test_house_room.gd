extends "res://tests/demo/room_run.gd"
## The guard turns to the doorway, comes through it and checks the lockers.

const ROOM := preload("res://demo/house/house_room.tscn")

const DOORWAY := Vector3(-4, 0, 1.7)


func test_the_guard_turns_to_the_doorway_comes_through_and_finds_the_player_in_a_locker():
	enter(ROOM)
	room.autopilot.play()
	await until(func(): return signals.count("ai_suspect") > 0, 20.0)
	equal(signals.last("ai_suspect").get("sense"), &"hearing")
	await seconds(1.2)
	var believed := guard.perception.get_last_known_position(player) * Vector3(1, 0, 1)
	near(believed, DOORWAY, 1.3, "where the steps seem to come from")
	check((-guard.basis.z).dot(guard.position.direction_to(DOORWAY)) > 0.9, "faces the doorway")

	await until(func(): return not player.visible)
	check(guard.position.x < DOORWAY.x, "the player hid unseen")
	await until(func(): return guard.position.x > DOORWAY.x, 15.0)
	var search: APSSearch = room.get_node("APSSearch")
	var visited := {}
	var is_found := func():
		visited[search.get_hiding_spot(guard.perception)] = true
		return player.visible
	await until(is_found, 40.0)
	await ticks(2)
	equal(signals.last("ai_detect").get("sense"), &"touch")
	check(visited.size() > 2 and not search.is_searching(), "checked %s" % [visited.keys()])


func test_the_guard_follows_the_player_up_the_stairs():
	enter(ROOM)
	await seconds(0.5)
	guard.position = Vector3(6, 0, 3)
	guard.perception.report_target(player, 0.9, player.position)
	await until(func(): return guard.position.distance_to(player.position) < 2.5, 20.0)
	near(guard.position.y, 2.0, 0.1)


func test_the_action_key_gets_the_player_in_and_out_of_a_locker():
	enter(ROOM, Vector3(0, 0, -4.4))
	var locker: APSHidingSpot = room.get_node("Lockers/Locker3")
	for occupant in [player, null]:
		await ticks(5)
		Autopilot.tap(&"act")
		await ticks(5)
		equal(locker.get_occupant(), occupant)
		equal(player.visible, occupant == null)
