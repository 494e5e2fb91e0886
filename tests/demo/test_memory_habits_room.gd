extends "res://tests/demo/search_run.gd"
## The guard bets on the player's usual escape, once it has seen enough of them.

const ROOM := preload("res://demo/memory/habits_room.tscn")


func test_the_third_escape_sends_the_guard_to_the_place_of_the_first_two():
	enter(ROOM)
	room.autopilot.play()
	var usual: Dictionary
	for escape in 2:
		usual = await next_loss()
		check(not guard.perception.get_player_behavior_model(player).has_enough_data, "too soon")
		near(usual.spot, usual.last_known, 0.3, "the plan with no habit known")

	var loss := await next_loss()
	equal(loss.cover, room.get_node("RightScreen"), "cover")
	await follow_search(loss)
	check_looks_beyond(loss, 4.0)
	near(guard.position, usual.last_known, 1.0, "the guard")
	await route_end()


func test_a_guard_that_needs_more_escapes_does_not_bet_yet():
	enter(ROOM)
	guard.perception.profile = guard.perception.profile.duplicate()
	guard.perception.profile.min_engagements_required = 4
	room.autopilot.play()
	var loss: Dictionary
	for escape in 3:
		loss = await next_loss()
	equal(loss.cover, room.get_node("RightScreen"), "cover")
	near(loss.spot, loss.last_known, 0.3, "the plan")
