extends "res://tests/demo/room_run.gd"
## The dog smells the player only once the wind blows its way.

const ROOM := preload("res://demo/smell/smell_room.tscn")


func test_the_dog_notices_nothing_until_the_wind_turns():
	enter(ROOM)
	var post := guard.position
	await play_as_far_as("WindInYourFace")
	await seconds(1.3)
	equal(signals.story(), [], "with the wind in the player's face")
	var faint := _wind_factor()
	check(player.get_node("Scent").direction.x < -0.9, "the scent is drawn blowing away")

	await until(func(): return signals.count("ai_detect") > 0, 2.0)
	equal(signals.last("ai_detect").get("sense"), &"smell")
	near(_wind_factor() / faint, 20.0, 0.5, "gain from the wind")
	check(player.get_node("Scent").direction.x > 0.9, "the scent is drawn blowing at the dog")
	await route_end()
	check(guard.position.x < post.x - 2.0, "the dog follows its nose")


func _wind_factor() -> float:
	return guard.perception.explain(player).get_factors(&"smell").wind
