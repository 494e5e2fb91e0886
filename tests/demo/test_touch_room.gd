extends "res://tests/demo/room_run.gd"
## The blind drone knows nothing of the player until they collide.

const ROOM := preload("res://demo/touch/touch_room.tscn")


func test_it_passes_close_by_and_then_feels_the_player_in_its_path():
	enter(ROOM)
	room.autopilot.play()
	await until(func(): return guard.position.distance_to(player.position) < 1.3)
	await until(func(): return guard.position.x > 3.0)
	equal(signals.entries, [], "signals from a near miss")

	await until(func(): return signals.count("ai_feel") > 0)
	equal(signals.last("ai_feel").get("instigator"), player)
	equal(signals.last("ai_feel").get("contact_type"), APS.CONTACT_BUMP)
	equal(signals.last("ai_detect").get("sense"), &"touch")
	equal(ripples(guard).size(), 1, "rings for the bump")
	await route_end()
	equal(guard.perception.get_state(player), APS.STATE_LOST)
	check(guard.position.distance_to(player.position) > 3.0, "does not follow the unfelt player")
