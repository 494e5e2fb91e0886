extends "res://tests/demo/room_run.gd"
## A flashbang blinds the guard for long enough to cross, and then wears off.

const ROOM := preload("res://demo/pain/pain_room.tscn")


func test_the_blinded_guard_misses_the_run_and_then_recovers():
	enter(ROOM)
	room.autopilot.play()
	await until(func(): return player.position.x > 0.0)
	equal(signals.count("ai_pain_reported"), 1, "flashbangs")
	check(gauge() > 0.66, "wholly blind in mid-run: %s" % gauge())
	check("ai_pain_reported(Flashbang" in room.get_node("Hud/%Signals").text, "the HUD names it")
	await route_end()
	equal(signals.story(), [])

	await until(func(): return gauge() == 0.0)
	await hold(["move_left"], 2.5)
	await until(func(): return signals.count("ai_detect") > 0, 2.0)


func test_without_the_flashbang_the_same_run_is_detected():
	enter(ROOM)
	await play_route_without_acting()
	equal(signals.last("ai_detect").get("sense"), &"vision")
