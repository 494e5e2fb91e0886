extends "res://tests/demo/room_run.gd"
## The lamp gives the player away, and the dark hides them.

const ROOM := preload("res://demo/light/light_room.tscn")


func test_with_the_lamp_off_the_player_crosses_unnoticed():
	enter(ROOM)
	await play_route()
	equal(room.get_node("Lamp").visible, false, "lamp lit")
	check(signals.count("ai_see") > 0, "crosses the guard's view")
	equal(signals.story(), [])


func test_with_the_lamp_on_the_same_route_is_detected():
	enter(ROOM)
	await play_route_without_acting()
	equal(signals.last("ai_detect").get("sense"), &"vision")


func test_the_gem_follows_the_lamp_and_the_switch_is_out_of_reach_from_under_it():
	enter(ROOM, Vector3(0, 0, 3.4))
	Autopilot.tap(&"act")
	await seconds(0.3)
	check(gauge() > 0.9, "lit: %s" % gauge())
	room.get_node("Lamp").hide()
	await seconds(0.3)
	near(gauge(), room.NIGHT, 0.005, "unlit")


func test_leaving_brings_the_daylight_back():
	enter(ROOM)
	near(APS.ambient_light, room.NIGHT)
	await ticks(2)
	room.free()
	near(APS.ambient_light, 1.0)
