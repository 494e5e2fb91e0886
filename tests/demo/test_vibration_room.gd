extends "res://tests/demo/room_run.gd"
## The drone feels a run through the wall, but not a creep.

const ROOM := preload("res://demo/vibration/vibration_room.tscn")


func test_creeping_slips_by_and_running_is_felt_through_the_wall():
	enter(ROOM)
	await play_as_far_as("CreepPast")
	equal(signals.count("ai_sense_vibration"), 0, "readings while creeping")
	equal(ripples(room).size(), 0, "ripples while creeping")

	await until(func(): return signals.count("ai_detect") > 0, 3.0)
	equal(signals.last("ai_detect").get("sense"), &"vibration")
	check(is_wall_between(), "the wall is between them")
	check(ripples(room).size() > 0, "the steps are drawn")
	await route_end()
	await until(func(): return signals.count("ai_lost") > 0, 3.0)
