extends "res://tests/demo/search_run.gd"
## The guard goes back to where it once found the player.

const ROOM := preload("res://demo/memory/hiding_place_room.tscn")


func test_the_same_escape_is_searched_differently_after_a_find():
	enter(ROOM)
	var hiding_place: Vector3 = room.get_node("Autopilot/HideUntilFound").position
	room.autopilot.play()
	var first := await next_loss()
	near(first.spot, first.last_known, 0.3, "the plan with nothing remembered")
	check(not guard.perception.has_memory_of(player), "a sighting is not a find")

	var flight := await next_loss()
	near(guard.perception.recall_tag(player, &"hid_here").place, hiding_place, 0.4, "remembered")
	near(flight.spot, flight.last_known, 0.5, "the plan just after flushing the player out")

	var again := await next_loss()
	near(again.last_known, first.last_known, 1.0, "vanishes as before")
	await follow_search(again)
	check_looks_beyond(again, 2.0)
	near(guard.position, hiding_place, 0.7, "the guard")
	await route_end()
