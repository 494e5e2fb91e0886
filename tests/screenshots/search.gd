extends "res://tests/search/searching.gd"
## Three guards search the sight room, a few seconds after they lost the player.

const Film := preload("res://tests/screenshots/support/film.gd")


func take() -> Image:
	var room: Node3D = load("res://demo/sight/sight_room.tscn").instantiate()
	room.set_script(null)
	for part in ["Hud", "BeliefMarks", "Guard", "Autopilot"]:
		room.get_node(part).free()
	add_child(room)
	room.bake_navigation_mesh(false)
	room.get_node("Player").position = Vector3(6.4, 0, -1)
	RenderingServer.render_loop_enabled = false
	var searchers := []
	for at in [Vector3(-2, 0, -4), Vector3(-0.5, 0, -4.5), Vector3(1, 0, -4)]:
		var actor: Node3D = load("res://demo/common/actors/guard_body.tscn").instantiate()
		place(actor, at).rotate_y(PI)
		actor.get_node("VisionCone").hide()
		actor.perception.profile = profile({vision = sense("vision", {max_range = 9.0})})
		searchers.append(actor.perception)
	room.get_node("Player/APSTarget").enabled = false
	await team(searchers, Vector3(1.3, 0, 3.8), {cell_size = 0.75, debug_draw = true})
	await begin()
	await seconds(2.0)
	for tick in 80:
		for searcher in searchers:
			searcher.get_parent().walk_to(search.next_point(searcher), 2.0)
		await ticks(1)
	return (await Film.capture(self)).get_region(Rect2i(0, 60, 1280, 540))
