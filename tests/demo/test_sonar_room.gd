extends "res://tests/demo/room_run.gd"
## Sonar misses what is behind the drone, and finds what is behind a wall.

const ROOM := preload("res://demo/sonar/sonar_room.tscn")


func test_its_back_is_safe_and_the_wall_is_not():
	enter(ROOM)
	room.autopilot.play()
	await until(func(): return player.position.x > 0.0)
	check(player.position.distance_to(guard.position) < 4.2, "near enough to be detected")
	equal(guard.perception.explain(player).get_blocker(&"echolocation"), APS.BLOCKER_OUTSIDE_CONE)
	equal(signals.story(), [], "behind its back")
	near(ripples(guard)[0].half_angle_deg, 101.0, 0.1, "the ping's slice")

	await until(func(): return signals.count("ai_detect") > 0)
	equal(signals.last("ai_detect").get("sense"), &"echolocation")
	check(is_wall_between(), "the wall is between them")
	await route_end()
