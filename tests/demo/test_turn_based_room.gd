extends "res://tests/support/scenario.gd"
## Plays the turn-based room.

const ROOM := preload("res://demo/2d/turn_based_room.tscn")
## In the corridor that the stalker faces along.
const IN_SIGHT := Vector2(496, 112)

var room: Node2D
var player: Node2D
var stalker: Node2D
var signals: SignalLog


func enter():
	room = ROOM.instantiate()
	player = room.get_node("Player")
	stalker = room.get_node("Monsters/Stalker")
	add_child(room)
	signals = SignalLog.new(room.perception)


func test_the_player_is_chased_lost_and_found_by_the_search_and_gets_the_gem():
	enter()
	var endings := []
	room.get_node("Search").search_ended.connect(endings.append)
	room.autopilot.play()
	check(await room.autopilot.finished and room.is_won, "the player has the gem")
	equal(signals.story().slice(0, 6), ["suspect", "detect", "track", "lost", "remember", "detect"])
	equal(signals.of("ai_lost")[0].cover, room.get_node("Maze/APSGrid2D"))
	equal(endings.slice(0, 1), [true])


func test_the_route_plays_the_same_twice():
	var plays := []
	for play in 2:
		enter()
		room.autopilot.play()
		await room.autopilot.finished
		var places := room.get_node("Monsters").get_children().map(func(it): return it.position)
		plays.append([signals.story(), places])
		await clear_level()
	equal(plays[1], plays[0])


func test_nothing_happens_until_the_player_waits_in_sight_and_is_caught():
	enter()
	var post := stalker.position
	player.position = IN_SIGHT
	Input.action_press(&"move_up")
	await seconds(3)
	equal([player.position, stalker.position], [IN_SIGHT, post], "a wall takes no turn:")
	equal(signals.story(), [])
	Input.action_release(&"move_up")
	Input.action_press(&"act")
	await until(func(): return room.is_lost)
	equal(stalker.position, IN_SIGHT)


func test_time_runs_by_itself_again_after_the_room():
	enter()
	check(APS.manual_time, "time waits in the room")
	await clear_level()
	check(not APS.manual_time, "time runs again")
