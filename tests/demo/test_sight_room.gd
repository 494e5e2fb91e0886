extends "res://tests/demo/room_run.gd"
## Plays the demo's sight room through its input actions.

const ROOM := preload("res://demo/sight/sight_room.tscn")

const IN_THE_OPEN := Vector3(-1.5, 0, 3.6)
const BEHIND_THE_CRATE := Vector3(1.6, 0, 3.6)
const OUT_OF_SIGHT := Vector3(9, 0, 0)


func test_the_route_is_noticed_detected_and_lost_behind_a_crate():
	enter(ROOM)
	var meter: ProgressBar = room.get_node("Hud/%Meter")
	room.autopilot.play()
	await until(func(): return meter.value > 0.01)
	var part_full := 0
	while signals.count("ai_detect") == 0 and part_full < 300:
		part_full += 1
		var before := meter.value
		await ticks(1)
		check(meter.value >= before and meter.value < before + 0.1, "the meter rises smoothly")
	check(part_full > 45 and part_full < 300, "the meter took %d ticks to fill" % part_full)
	await seconds(0.3)
	near(meter.value, 1.0, 0.02, "the meter once detected")

	await until(func(): return signals.count("ai_lost") > 0)
	equal(signals.story().filter(func(mark): return mark != "track"), ["suspect", "detect", "lost"])
	equal(signals.last("ai_lost").get("cover"), room.get_node("Crate"), "cover")
	equal(guard.perception.get_loss_reason(player), APS.LOSS_OCCLUDED)
	await ticks(2)
	var feed: String = room.get_node("Hud/%Signals").text
	check("ai_lost(Player" in feed and "LOSS_OCCLUDED" in feed and "ai_see" not in feed, feed)
	check("Player is lost" in room.get_node("Hud/%Explanation").text, "the HUD explains")


func test_the_guard_watches_chases_searches_and_returns():
	enter(ROOM)
	var post := guard.position
	var mark: Label3D = guard.get_node("Mark")
	room.autopilot.play()
	await until(func(): return signals.count("ai_suspect") > 0)
	equal([mark.text, mark.modulate], ["?", Guard.Palette.SUSPICIOUS])
	await seconds(0.4)
	var off_centre := (-guard.basis.z).angle_to(player.position - guard.position)
	check(off_centre < deg_to_rad(8), "faces the player")
	near(guard.position, post, 0.05, "stays at its post while unsure")

	await until(func(): return signals.count("ai_detect") > 0)
	equal([mark.text, mark.modulate], ["!", Guard.Palette.ALERT])
	await until(func(): return signals.count("ai_lost") > 0)
	equal([mark.text, mark.modulate], ["?", Guard.Palette.SEARCHING])
	check(guard.position.z > post.z + 1.5, "gave chase")

	await until(func(): return guard.task == Guard.Task.LOOK_AROUND)
	near(guard.position, signals.last("ai_lost").get("last_known", post), 0.6, "searches")
	check(guard.position.distance_to(player.position) > 4.0, "does not follow the unseen player")
	await until(func(): return guard.position.distance_to(post) < 0.5, 15.0)
	equal(mark.text, "")
	equal(signals.count("ai_detect"), 1, "detections")


func test_the_route_can_be_played_to_its_end():
	enter(ROOM)
	await play_route()
	equal(guard.task, Guard.Task.GUARD)
	check(not Input.is_action_pressed("crouch"), "lets go of the controls")


func test_the_crate_hides_a_crouching_player_but_not_a_standing_one():
	Input.action_press("crouch")
	enter(ROOM, OUT_OF_SIGHT)
	await seconds(0.5)
	near(player.get_node("Shape").shape.height, 1.0, 0.01, "crouched height")
	player.position = BEHIND_THE_CRATE
	await seconds(4.0)
	equal(signals.count("ai_see"), 0, "sightings while crouched")
	equal(guard.perception.explain(player).get_occluder(&"vision"), room.get_node("Crate"))

	Input.action_release("crouch")
	await until(func(): return signals.count("ai_suspect") > 0)
	near(player.get_node("Shape").shape.height, 1.8, 0.01, "standing height")


func test_crouching_in_the_open_does_not_hide():
	Input.action_press("crouch")
	enter(ROOM, IN_THE_OPEN)
	await until(func(): return signals.count("ai_detect") > 0)
	check(player.is_crouched)


func test_sprinting_is_faster_than_walking_and_crouching_slower():
	enter(ROOM, OUT_OF_SIGHT)
	var walked := await _distance_in_a_second([])
	var sprinted := await _distance_in_a_second(["sprint"])
	var crept := await _distance_in_a_second(["crouch"])
	check(sprinted > 1.5 * walked, "sprinted %s m, walked %s m" % [sprinted, walked])
	check(crept > 1.0 and crept < 0.8 * walked, "crept %s m, walked %s m" % [crept, walked])


func test_every_control_has_a_key_and_a_gamepad_binding():
	for action in "move_left move_right move_up move_down sprint crouch restart act menu".split(
		" "
	):
		var events := InputMap.action_get_events(action)
		check(events.any(func(event): return event is InputEventKey), action + " has a key")
		check(events.any(func(event): return "Joypad" in event.get_class()), action + " has a pad")


func _distance_in_a_second(held: Array) -> float:
	var start := OUT_OF_SIGHT + Vector3(0, 0, 4)
	player.position = start
	await hold(held + ["move_up"], 1.0)
	var distance := player.position.distance_to(start)
	await seconds(0.5)
	return distance
