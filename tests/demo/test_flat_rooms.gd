extends "res://tests/support/scenario.gd"
## Plays the routes of the top-down and side-on rooms.

const UNDER_LAMP := Vector2(275, 211)

var room: Node2D
var player: CharacterBody2D
var signals: SignalLog


func enter(title: String):
	room = load("res://demo/2d/%s_room.tscn" % title).instantiate()
	player = room.get_node("Player")
	add_child(room)
	signals = SignalLog.new(room.perception)
	# The navigation server builds a map in real time, and the guards' patrols must not start late.
	get_tree().paused = true
	for tick in 30:
		OS.delay_msec(5)
		await ticks(1)
	get_tree().paused = false


func test_top_down_a_creeping_player_gets_the_gem_undetected():
	await enter("top_down")
	var keeper := SignalLog.new(room.get_node("Keeper").perception)
	room.autopilot.play()
	check(await room.autopilot.finished and room.is_won, "the player has the gem")
	equal([signals.count("ai_detect"), keeper.count("ai_detect")], [0, 0])


func test_top_down_a_player_under_a_lamp_is_seen_and_caught():
	await enter("top_down")
	player.position = UNDER_LAMP
	await until(func(): return room.is_lost)
	equal(signals.last("ai_detect").sense, &"vision")


func test_top_down_the_guard_searches_the_next_room_for_a_player_who_got_away():
	await enter("top_down")
	var start := player.position
	player.position = UNDER_LAMP
	await until(func(): return signals.count("ai_track") > 0)
	player.position = start
	await until(room.get_node("Search").is_searching)
	await until(func(): return room.get_node("Guard").position.x < 200.0, 20.0)
	equal(signals.count("ai_lost"), 1)


func test_side_on_the_guard_misses_the_player_behind_a_crate_and_turns_to_them_on_top():
	await enter("side_on")
	room.autopilot.play()
	await seconds(6)
	equal(signals.count("ai_suspect"), 0)
	await until(func(): return signals.count("ai_detect") > 0)
	equal(signals.last("ai_detect").sense, &"vision")
	near(room.perception.get_eye_view_point().x, Vector2.LEFT)
	check(await room.autopilot.finished, "reaches every waypoint")
	equal(signals.story(), ["suspect", "detect", "track", "lost", "remember"])
	equal(signals.last("ai_lost").cover, room.get_node("Tiles"))


func test_side_on_the_view_puts_the_eyes_in_the_head_and_ends_with_the_room():
	await enter("side_on")
	var eyes: Vector2 = room.perception.get_eye_view_point().origin
	near(eyes - room.get_node("Guard").position, Vector2(0, -17), 4.0)
	await clear_level()
	equal(ProjectSettings.get_setting("aps/2d/view"), 0)
