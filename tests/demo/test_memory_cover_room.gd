extends "res://tests/demo/search_run.gd"
## The guard goes round the back of what hid the player.

const ROOM := preload("res://demo/memory/cover_room.tscn")


func test_the_guard_searches_the_far_side_of_the_block():
	enter(ROOM)
	var block: Node3D = room.get_node("Block")
	var away := guard.position.direction_to(block.position)
	room.autopilot.play()
	var loss := await next_loss()
	equal(loss.cover, block, "cover")
	await follow_search(loss)
	check_looks_beyond(loss, 2.0)
	check(block.position.direction_to(guard.position).dot(away) > 0.95, "is right behind the block")
	await route_end()
	await until(func(): return not room.get_node("PlanMarks").visible)
