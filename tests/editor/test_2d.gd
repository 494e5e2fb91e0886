@tool
extends "res://tests/editor/support/previewing.gd"
## The handles and the query preview of 2D nodes, in the editor's 2D view.

const M := 32.0


func test_a_cone_s_handles_are_dragged_in_pixels_and_set_metres_and_degrees():
	var ai := APSPerception2D.new()
	ai.profile = profile({vision = sense("vision", {max_range = 6, half_angle_deg = 45})})
	place(ai, Vector2.ZERO, place(Node2D.new(), Vector2(100, 50))).scale.x = -1
	ai = await _open("APSPerception2D")
	var vision: APSVisionSense = ai.profile.vision
	await _drag(Vector2(100 - 6 * M, 50), Vector2(100 - 4 * M, 70))
	near(vision.max_range, 4.0)
	var edge := func(degrees):
		return Vector2(100, 50) + Vector2.LEFT.rotated(deg_to_rad(degrees)) * 4 * M
	await _drag(edge.call(45), edge.call(70))
	near(vision.half_angle_deg, 70.0, 0.5)
	history().undo()
	equal([vision.half_angle_deg, ai.position], [45.0, Vector2.ZERO])


func test_a_volume_s_radius_is_dragged_in_pixels():
	place(configure(APSEnvironment2D.new(), {radius = 64}), Vector2(100, 50))
	var fog: APSEnvironment2D = await _open("APSEnvironment2D")
	await _drag(Vector2(164, 50), Vector2(196, 50))
	near(fog.radius, 96.0, 0.5)


func test_the_preview_follows_a_wall_that_is_moved():
	for x in [-4, 4]:
		place(Marker2D.new(), Vector2(x * M, 0)).add_to_group(&"spots", true)
	var solid: Node2D = place(configure(StaticBody2D.new(), {name = "Wall"}), Vector2(-2, -5) * M)
	var box = configure(RectangleShape2D.new(), {size = Vector2(2, 0.5) * M})
	solid.add_child(configure(CollisionShape2D.new(), {shape = box}))
	var hidden := part("LineOfSightTest", {context = &"Threat", prefer_occluded = true})
	var spots := part("GroupGenerator", {group = &"spots"})
	var settings := {
		profile = configure(APSEqsProfile.new(), {generator = spots, tests = [hidden]}),
		threat_object = place(Node2D.new(), Vector2(0, -10 * M)),
	}
	place(configure(APSEqsQueryTester2D.new(), settings), Vector2.ZERO)
	var preview: APSEqsQueryTester2D = await _open("APSEqsQueryTester2D")
	for side in [-1, 1]:
		edited().get_node("Wall").position.x = side * 2 * M
		var has_won := func():
			var result := preview.get_last_result()
			return result and result.success and result.best_position.x * side > 0
		await until(has_won)
		equal(preview.get_last_result().best_position, Vector2(side * 4 * M, 0))


func test_the_preview_finds_cover_on_a_tile_map():
	var room := await open("res://demo/2d/top_down_room.tscn")
	var settings := {profile = preset("queries/find_cover"), threat_object = room.get_node("Guard")}
	var preview = place(configure(APSEqsQueryTester2D.new(), settings), Vector2(300, 200), room)
	await until(func(): return preview.get_last_result() and preview.get_last_result().success)
	check(preview.get_last_result().best_position.x < 420, "behind a crate or a wall")
	preview.free()


func _open(type: String) -> Node:
	var node: Node = (await edit()).find_children("*", type)[0]
	await select(node)
	EditorInterface.set_main_screen_editor("2D")
	await frames()
	return node


func _drag(from: Vector2, to: Vector2):
	var views := get_tree().root.find_children("*", "CanvasItemEditorViewport", true, false)
	var press_at := {button_index = MOUSE_BUTTON_LEFT, pressed = true, position = from}
	for event in [
		configure(InputEventMouseButton.new(), press_at),
		configure(
			InputEventMouseMotion.new(), {button_mask = MOUSE_BUTTON_MASK_LEFT, position = to}
		),
		configure(InputEventMouseButton.new(), {button_index = MOUSE_BUTTON_LEFT, position = to}),
	]:
		event.position = (
			EditorInterface.get_editor_viewport_2d().global_canvas_transform * event.position
		)
		views[0].gui_input.emit(event)
		await frames()
