extends "res://tests/demo/room_run.gd"
## Two hits bring the guard to where they came from, and not to the player.

const ROOM := preload("res://demo/damage/damage_room.tscn")


func test_two_hits_give_suspected_then_detected_and_it_goes_to_the_spot():
	enter(ROOM)
	room.autopilot.play()
	await until(func(): return signals.count("ai_damaged") == 1)
	await seconds(0.3)
	equal(guard.perception.get_state(player), APS.STATE_SUSPECTED)
	await until(func(): return signals.count("ai_damaged") == 2)
	var spot := player.position
	await seconds(0.2)
	equal(signals.of("ai_damaged").map(func(hit): return hit.amount), [25.0, 25.0])
	equal(guard.perception.get_state(player), APS.STATE_DETECTED)
	equal(signals.last("ai_detect").get("sense"), &"damage")

	await route_end()
	near(guard.position, spot, 1.6, "the guard")
	check(player.position.distance_to(spot) > 5.0, "the player has left")
	equal(signals.count("ai_see"), 0, "sightings")


func test_a_wall_stops_the_shot():
	enter(ROOM, Vector3(-6, 0, -3))
	await ticks(5)
	Autopilot.tap(&"act")
	await ticks(5)
	check(room.get_node("Tracer").visible, "the shot is drawn")
	equal(signals.count("ai_damaged"), 0, "hits")
