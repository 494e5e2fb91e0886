extends "res://tests/support/stage.gd"
## APS.debug_draw, and the same for one AI.

const CLEAR := Color("6fe87a")
const DIMMED := Color("ffd24d")
const BLOCKED := Color("ff5f5f")
const SOUND := Color("5fe0e6")
const LOST := Color("c792ff")


func canvas(viewport := get_viewport()) -> MeshInstance3D:
	return viewport.get_node_or_null("APSDebugDraw")


func labels(viewport := get_viewport()) -> Array:
	return canvas(viewport).get_children().map(func(label): return label.text)


## Every corner that is drawn in this colour, at any opacity.
func corners(color: Color) -> Array:
	var arrays := canvas().mesh.surface_get_arrays(0)
	var is_match := func(index):
		return Color(arrays[Mesh.ARRAY_COLOR][index], 1).to_html() == color.to_html()
	var indices := range(arrays[Mesh.ARRAY_VERTEX].size()).filter(is_match)
	return indices.map(func(index): return arrays[Mesh.ARRAY_VERTEX][index])


func test_nothing_is_drawn_until_asked_and_nothing_is_left_after():
	var ai := guard()
	player()
	await seconds(0.5)
	equal(canvas(), null)
	for switch in [APS, ai]:
		switch.debug_draw = true
		await ticks(2)
		check(canvas() != null and canvas().mesh != null, "draws")
		switch.debug_draw = false
		await ticks(2)
		equal(canvas(), null)
	ai.debug_draw = true
	await ticks(2)
	ai.get_parent().free()
	await ticks(2)
	equal(canvas(), null)


func test_one_ai_can_be_drawn_alone():
	guard({debug_draw = true}).get_parent().name = "Drawn"
	guard({}, Vector3(50, 0, 0))
	await ticks(3)
	equal(labels(), ["Drawn"])
	APS.debug_draw = true
	await ticks(2)
	equal(labels().size(), 2)


func test_the_label_says_why_and_the_rays_say_where():
	var ai := watcher({surface_transmission = {&"leaves": 0.6}})
	ai.debug_draw = true
	ai.get_parent().name = "Guard"
	var hero := player()
	await until_state(ai, hero, APS.STATE_TRACKED)
	check(labels()[0].match("Guard\nPlayer: Tracked 0.?? (vision 0.94)"), labels()[0])
	equal([corners(CLEAR).is_empty(), corners(BLOCKED).is_empty()], [false, true])

	var solid := wall(Vector3(0, 0, -3), Vector3(4, 3, 0.2), &"leaves")
	await seconds(0.5)
	equal([corners(CLEAR).is_empty(), corners(DIMMED).is_empty()], [true, false])

	solid.remove_from_group(&"leaves")
	await seconds(0.5)
	check(labels()[-1].ends_with("(Wall is in the way)"), labels()[-1])
	check(corners(BLOCKED).any(func(corner): return absf(corner.z + 2.9) < 0.01), "stops at it")


func test_a_lost_target_is_drawn_where_it_was_and_not_where_it_is():
	var ai := watcher({}, {min_time_in_lost = 20.0})
	ai.debug_draw = true
	var hero := player()
	await until_state(ai, hero, APS.STATE_TRACKED)
	hero.position = Vector3(0, 0, 80)
	await until_state(ai, hero, APS.STATE_LOST)
	await seconds(4.0)
	var radius := ai.get_uncertainty_radius(hero)
	var on_floor := corners(LOST).filter(func(corner): return corner.y < 0.1)
	near(on_floor.map(func(at): return at.distance_to(Vector3(0, 0.05, -5))).max(), radius)
	check(radius > 1.9 and labels()[0].match("Player, ? s ago"), str(labels()))


func test_a_sound_is_a_ring_of_its_range_that_fades_in_game_time():
	guard({debug_draw = true})
	await ticks(3)
	APS.emit_sound_at_location(Vector3(0, 0, 30), preset("sounds/footstep"))
	await ticks(2)
	near(corners(SOUND).map(func(corner): return corner.z).max(), 38.0, 0.05)
	get_tree().paused = true
	await seconds(3.0)
	check(not corners(SOUND).is_empty(), "stays through a pause")
	get_tree().paused = false
	await seconds(2.0)
	equal(corners(SOUND), [])


func test_each_world_gets_its_own_drawing():
	var other: SubViewport = configure(SubViewport.new(), {own_world_3d = true})
	add_child(other)
	guard({}, Vector3.ZERO, other).get_parent().name = "There"
	guard().get_parent().name = "Here"
	APS.debug_draw = true
	await ticks(3)
	equal([labels(), labels(other)], [["Here"], ["There"]])


func test_a_crowd_is_kept_to_those_nearest_the_camera():
	for index in 40:
		guard({}, Vector3(index, 0, 0)).get_parent().name = "G%d" % index
	place(Camera3D.new(), Vector3(39, 5, 0))
	APS.debug_draw = true
	await ticks(3)
	equal([labels().size(), "G39" in labels(), "G7" in labels()], [32, true, false])


func test_a_game_that_dresses_every_new_mesh_keeps_its_nodes_and_our_labels():
	var outline := Node3D.new()
	var dress := func(node):
		if node is MeshInstance3D:
			node.add_child(outline)
	get_viewport().child_entered_tree.connect(dress)
	guard({debug_draw = true}).get_parent().name = "Drawn"
	await ticks(5)
	get_viewport().child_entered_tree.disconnect(dress)
	equal(canvas().get_children().map(func(node): return node.get("text")), [null, "Drawn"])
	check(is_instance_valid(outline))


func test_a_handler_may_free_the_guards_the_drawing_and_the_viewport():
	var views := [1, 2].map(func(_n): return configure(SubViewport.new(), {own_world_3d = true}))
	views.map(add_child)
	var ais := views.map(func(view): return guard({}, Vector3.ZERO, view))
	guard().get_parent().name = "Here"
	await ticks(3)
	var wreck := func(drawing):
		ais[0].get_parent().free()
		views[1].free()
		drawing.queue_free()
	views[0].child_entered_tree.connect(wreck, CONNECT_ONE_SHOT)
	APS.debug_draw = true
	await ticks(3)
	check(canvas(views[0]) == null and not is_instance_valid(views[1]))
	guard({}, Vector3.ZERO, views[0])
	await until(func(): return canvas(views[0]) != null)
	views[0].free()
	canvas().free()
	await ticks(2)
	equal(labels(), ["Here"])
