extends "res://tests/support/stage.gd"
## The short cuts that save rays, and APS.max_rays_per_tick.


func rays() -> float:
	return Performance.get_custom_monitor("APS/Rays")


func test_a_box_saves_rays_and_reads_as_the_same_box_made_of_points_does():
	var random := RandomNumberGenerator.new()
	random.seed = 3
	var pairs := []
	for index in 40:
		var size := Vector3(random.randf_range(0.3, 2), random.randf_range(1, 2.5), 0.5)
		var pose := Transform3D(Basis.from_euler(Vector3(0, random.randf() * TAU, 0.2)))
		pose.origin = Vector3(random.randf_range(-0.8, 0.8), 0, -3)
		var pair := []
		for is_box in [true, false]:
			var at := Vector3(index * 30, 0, 60 * int(is_box))
			var solid := wall(at, size)
			solid.transform = pose.translated(at)
			if not is_box:
				var box := AABB(-size / 2, size)
				var points := PackedVector3Array(range(8).map(box.get_endpoint))
				solid.get_child(0).shape = configure(ConvexPolygonShape3D.new(), {points = points})
			pair.append([guard({}, at), player(at + Vector3(0, 0, -6))])
		pairs.append(pair)
	await seconds(3.0)
	var exposure := func(cast): return cast[0].explain(cast[1]).get_factors(&"vision").exposure
	for pair in pairs:
		near(exposure.call(pair[0]), exposure.call(pair[1]), 0.001)
	check(
		pairs.filter(func(pair): return exposure.call(pair[0]) == 0.0).size() > 3, "some hide all"
	)
	check(rays() < 80 * 5 / 9.0, "with no short cut it is over five rays a look: %s" % rays())


func test_looking_neither_takes_nor_keeps_a_reference_to_a_shape_or_the_world():
	var solid := wall()
	var actor := body()
	var hero := player()
	var shapes := [solid, actor, hero].map(func(it): return it.get_child(0).shape)
	var counts := func():
		return (shapes + [get_world_3d()]).map(func(it): return it.get_reference_count())
	var before = counts.call()
	var ai: APSPerception = place(APSPerception.new(), Vector3.ZERO, actor)
	equal(await blocker(ai, hero), APS.BLOCKER_OCCLUDED)
	equal(counts.call(), before)


func test_a_box_that_shrinks_or_is_swapped_is_measured_anew():
	var ai := guard()
	var hero := player(Vector3(0, 0, -6))
	# It hides the head, which is tried first, whatever its height.
	var lintel := add_box(wall(Vector3(9, 0, 9)), Vector3(-9, 1.65, -12), Vector3(2, 2, 0.5))
	equal(await blocker(ai, hero), APS.BLOCKER_OCCLUDED)
	lintel.shape.size.y = 0.15
	near(await factor(ai, hero, "exposure"), 2.8 / 3.8, 0.01)
	lintel.shape = configure(SphereShape3D.new(), {radius = 1.0})
	equal(await blocker(ai, hero), APS.BLOCKER_OCCLUDED)
	lintel.shape.radius = 0.05
	near(await factor(ai, hero, "exposure"), 2.8 / 3.8, 0.01)


func test_a_box_saves_rays_however_many_meshes_it_carries():
	var solid := wall(Vector3(0, 0, -3), Vector3(4, 3, 0.5))
	for index in 200:
		solid.add_child(MeshInstance3D.new())
	watcher()
	player()
	await seconds(2.0)
	near(rays(), 1 / 9.0, 0.02)


func test_a_level_that_is_one_body_with_many_shapes_blocks_where_they_are():
	var level := wall(Vector3(0, 0, 9))
	for index in 200:
		add_box(level, Vector3(index * 4, 1.5, -12), Vector3(2, 3, 0.5))
	var ai := guard()
	var hero := player(Vector3(0, 0, -6))
	equal(await blocker(ai, hero), APS.BLOCKER_OCCLUDED)
	hero.position.x = 4
	near(await factor(ai, hero, "exposure"), 1.0)


func test_a_limit_is_kept_and_everyone_still_detects():
	var hero := player()
	var guards := range(30).map(
		func(index): return guard({}, Vector3(index / 20.0, index / 30.0, 0))
	)
	for ai in guards:
		ai.get_parent().collision_layer = 2
	await seconds(1.5)
	check(rays() > 15.0, str(rays()))
	APS.max_rays_per_tick = 8
	guards.map(func(ai): ai.forget_all_targets())
	await seconds(4.0)
	near(rays(), 8.0, 0.3)
	check(guards.all(func(ai): return ai.get_state(hero) == APS.STATE_TRACKED))


func test_a_game_may_sweep_our_hidden_ray_node_away():
	var ai := guard()
	var hero := player()
	wall()
	equal(await blocker(ai, hero), APS.BLOCKER_OCCLUDED)
	get_tree().root.get_node("APSProbe").free()
	equal(await blocker(ai, hero), APS.BLOCKER_OCCLUDED)
	check(get_tree().root.has_node("APSProbe"), "it comes back")


func test_an_actor_that_gains_a_shape_or_a_process_mode_is_followed():
	var actor: Node3D = place(Node3D.new())
	var ai: APSPerception = place(APSPerception.new(), Vector3.ZERO, actor)
	await seconds(0.5)
	near(ai.get_eye_view_point().origin.y, 0.0)
	body(Vector3.ZERO, 2.0, actor)
	near(ai.get_eye_view_point().origin.y, 1.8)
	actor.process_mode = PROCESS_MODE_DISABLED
	var hero := player()
	await seconds(2.0)
	equal(ai.get_confidence(hero), 0.0)
	actor.process_mode = PROCESS_MODE_INHERIT
	await until_state(ai, hero, APS.STATE_DETECTED)


func test_a_handler_that_is_connected_late_hears_what_comes_next_and_nothing_older():
	var ai := guard()
	var hero := player()
	await until_state(ai, hero, APS.STATE_TRACKED)
	var states := []
	ai.ai_state_changed.connect(func(_target, _previous, current): states.append(current))
	wall()
	await until_state(ai, hero, APS.STATE_LOST)
	await ticks(1)
	equal(states, [APS.STATE_LOST])
