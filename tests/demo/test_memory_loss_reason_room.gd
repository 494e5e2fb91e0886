extends "res://tests/demo/search_run.gd"
## Each of three ways to vanish gets its own search.

const ROOM := preload("res://demo/memory/loss_reason_room.tscn")


func test_silence_distance_and_a_wall_each_give_a_different_plan():
	enter(ROOM)
	room.autopilot.play()
	var quiet := await next_loss()
	equal(quiet.reason, APS.LOSS_SOUND_FADED)
	await follow_search(quiet)
	near(guard.position, quiet.last_known, 0.5, "goes no further than the last step")

	var distant := await next_loss()
	equal(distant.reason, APS.LOSS_OUT_OF_RANGE)
	await follow_search(distant)
	near(guard.position, distant.last_known + Vector3.RIGHT * 4.5, 0.6, "follows on")

	var hidden := await next_loss()
	equal(hidden.reason, APS.LOSS_OCCLUDED)
	await follow_search(hidden)
	near(guard.position, hidden.last_known + Vector3.LEFT * 2.0, 0.6, "looks round the corner")
	check(quiet.why != distant.why and distant.why != hidden.why, "gives its reasons")
	await route_end()
