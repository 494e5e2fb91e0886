extends "res://tests/demo/search_run.gd"
## The guard looks where the player's run leads, but not through a wall.

const ROOM := preload("res://demo/memory/prediction_room.tscn")


func test_a_sprint_is_followed_as_far_as_the_wall():
	enter(ROOM)
	var wall_x: float = room.get_node("CrossWall").position.x
	room.autopilot.play()
	var loss := await next_loss()
	check(loss.predicted.x > wall_x + 1.0, "the prediction %s is past the wall" % loss.predicted)
	await follow_search(loss)
	check_looks_beyond(loss, 3.5)
	near(guard.position, Vector3(wall_x - 1.0, 0, loss.last_known.z), 0.6, "stops short")
	await route_end()


func test_a_walk_is_followed_to_the_predicted_spot():
	enter(ROOM)
	room.autopilot.get_node("Run").hold = &""
	room.autopilot.play()
	var loss := await next_loss()
	await follow_search(loss)
	check_looks_beyond(loss, 3.0)
	near(guard.position, loss.predicted, 0.5, "the guard")
