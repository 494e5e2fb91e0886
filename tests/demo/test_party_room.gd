extends "res://tests/demo/room_run.gd"
## A call is stopped, a uniform gets the player past a guard, and an officer sees through it.

const ROOM := preload("res://demo/party/party_room.tscn")

var calls := []


func enter_the_party(start = null) -> APSSquad:
	enter(ROOM, start)
	var squad: APSSquad = room.get_node("APSSquad")
	var note := func(member, target, got_through):
		calls.append("%s, %s, %s" % [member.get_parent().name, target.name, got_through])
	squad.call_ended.connect(note)
	return squad


func test_the_uniform_fools_the_guard_until_the_officer_calls_it_in():
	var squad := enter_the_party()
	room.autopilot.play()
	await until(func(): return player.position.x > 2, 30.0)
	equal([calls, squad.get_alert()], [["Attendant, Player, false"], APS.SQUAD_CALM])
	check(guard.perception.get_visible_targets().size() > 8, "sees the crowd")
	check(guard.perception.can_see(player) and signals.story().is_empty(), "and is not alarmed")
	await route_end()
	equal([calls[1], squad.get_alert()], ["Officer, Player, true", APS.SQUAD_ALARMED])
	check(guard.perception.knows_disguise(player) and guard.task == Guard.Task.CHASE)


func test_a_call_that_is_not_stopped_brings_the_guard():
	enter_the_party(Vector3(-8, 0, 1))
	await until(func(): return guard.task == Guard.Task.CHASE)
	equal([calls, signals.last("ai_detect").sense], [["Attendant, Player, true"], &"report"])


func test_a_guard_who_is_knocked_out_in_the_hall_is_found_and_called_in():
	enter_the_party()
	guard.position = Vector3(4, 0, 0)
	guard.knock_out()
	await until(func(): return not calls.is_empty())
	equal(calls, ["Officer, Guard, true"])
	await until(func(): return room.get_node("Officer").position.x < 6)
