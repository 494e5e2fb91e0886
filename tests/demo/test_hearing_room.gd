extends "res://tests/demo/room_run.gd"
## A can draws the guard off, and each gait is as loud as it should be.

const ROOM := preload("res://demo/hearing/hearing_room.tscn")

const BEHIND_THE_WALL := Vector3(5, 0, 2.4)


func test_the_can_draws_the_guard_off_while_the_player_creeps_past():
	enter(ROOM)
	var post := guard.position
	room.autopilot.play()
	await until(func(): return signals.count("ai_place_changed") > 0)
	var place: Vector3 = signals.last("ai_place_changed").location
	equal(signals.last("ai_place_changed").tag, &"ThrownObject")
	near(place, Vector3(-8, 0, -4.2), 0.6, "where the can fell")
	await ticks(2)
	equal(ripples(room).size(), 1, "rings for the can")
	near(room.get_node("BeliefMarks").get_child(0).position, place, 0.3, "the mark")

	await route_end()
	near(guard.position, place, 1.5, "the guard")
	equal(signals.story(), [], "beliefs about the player")
	await until(func(): return guard.position.distance_to(post) < 0.5)
	equal(guard.perception.get_place_beliefs().size(), 0, "places left on its mind")


func test_without_the_can_the_player_is_seen():
	enter(ROOM)
	room.autopilot.get_node("Throw").tap = &""
	room.autopilot.play()
	await until(func(): return signals.count("ai_detect") > 0)
	equal(signals.last("ai_detect").get("sense"), &"vision")


func test_creeping_is_unheard_walking_suspected_and_sprinting_detected():
	enter(ROOM, BEHIND_THE_WALL)
	await hold(["crouch", "move_right"], 1.5)
	check(ripples(player.get_node("Footsteps")).size() > 0, "the steps are drawn")
	equal(signals.count("ai_hear"), 0, "crouched steps heard")
	await hold(["move_left"], 1.2)
	await seconds(0.3)
	equal(signals.last("ai_hear").get("sound_name"), &"Footstep")
	equal(signals.story(), ["suspect"])
	await hold(["sprint", "move_right"], 0.8)
	equal(signals.last("ai_hear").get("sound_name"), &"Sprint")
	equal(signals.last("ai_detect").get("sense"), &"hearing")
