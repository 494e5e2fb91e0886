extends "res://tests/cones/cone_checks.gd"
## A cone follows its guard and the level, and rests while they do.

const BEHIND := Vector3(0, 0, -12)


func test_it_follows_a_wall_that_comes_goes_moves_or_loses_its_collision():
	ground()
	var cone := cone_of(sentry())
	camera_above()
	await ticks(5)
	var screen := wall()
	var holder: CollisionShape3D = screen.get_child(0)
	var size: Vector3 = holder.shape.size
	var steps := [
		[func(): pass, false],
		[func(): holder.disabled = true, true],
		[func(): holder.disabled = false, false],
		[func(): screen.collision_layer = 0, true],
		[func(): screen.collision_layer = 1, false],
		[func(): screen.position.x = 200, true],
		[func(): screen.position.x = 0, false],
		[func(): holder.shape.size = Vector3.ONE * 0.1, true],
		[func(): holder.shape.size = size, false],
		[func(): screen.free(), true],
	]
	for index in steps.size():
		steps[index][0].call()
		await seconds(0.3)
		equal(cone.contains(BEHIND), steps[index][1], "step %d:" % index)


func test_it_follows_a_large_csg_shape_and_ground_that_are_edited():
	var land := hills()
	var settings := {radius = 2.0, radial_segments = 48, rings = 24, use_collision = true}
	var dome: CSGSphere3D = place(configure(CSGSphere3D.new(), settings), Vector3(0, 1, -5))
	var cone := cone_of(sentry())
	await seconds(0.3)
	await get_tree().physics_frame
	check(not cone.contains(BEHIND))
	dome.radius = 0.1
	check(await until(cone.contains.bind(BEHIND, STANDING), 1.0))
	var heights: PackedFloat32Array = land.get_child(0).shape.map_data
	heights[26 * 61 + 30] = 9.0
	land.get_child(0).shape.map_data = heights
	check(await until(func(): return not cone.contains(BEHIND), 1.0))


func test_a_still_or_paused_cone_on_hills_casts_no_rays_and_is_not_drawn_again():
	hills()
	var cone := cone_of(sentry())
	var passer := body(Vector3(0, 0, -4))
	camera_above()
	await ticks(10)
	check(corners(cone).size() > 0)
	equal(await redraws_over([cone], 150, func(): passer.position.x += 0.02), 0)
	equal(Performance.get_custom_monitor("APS/Rays"), 0.0)
	get_tree().paused = true
	equal(await redraws_over([cone], 150), 0)
	check(corners(cone).size() > 0)


func test_shadows_follow_a_step_within_two_ticks_and_alike_with_no_threads():
	ground()
	wall()
	camera_above()
	var shapes := []
	for has_threads in [true, false]:
		APS.use_worker_threads = has_threads
		var ai := sentry()
		var cone := cone_of(ai)
		await ticks(8)
		check(not cone.contains(BEHIND))
		ai.get_parent().position.x = 4
		await ticks(2)
		check(cone.contains(BEHIND))
		shapes.append(corners(cone))
		ai.get_parent().free()
	equal(shapes[0], shapes[1])


func test_it_glides_with_its_guard_between_two_shapes():
	ground()
	camera_above()
	var ai := sentry()
	var cone := cone_of(ai)
	await ticks(4)
	APS.cone_budget = 1
	await ticks(1)
	var step := func():
		ai.get_parent().position.x += 0.02
		ai.get_parent().rotate_y(0.01)
	await redraws_over([cone], 3, step)
	var start := cone.global_transform
	equal(await redraws_over([cone], 8, step), 0)
	near(cone.global_position.x, ai.global_position.x, 0.001)
	near(cone.global_rotation.y - start.basis.get_euler().y, 0.08, 0.001)


func test_with_physics_interpolation_it_is_where_its_guard_is_drawn():
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 20
	ground()
	camera_above().physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	var actor: Node3D = sentry().get_parent()
	var cone: APSVisionCone = place(APSVisionCone.new(), Vector3.ZERO, actor)
	var walk := func(): actor.position.x += 0.1
	get_tree().physics_frame.connect(walk)
	var places_drawn := {}
	for frame in 60:
		await get_tree().process_frame
		var drawn := actor.get_global_transform_interpolated().origin.x
		if frame >= 30:
			near(cone.global_position.x, drawn, 0.001)
			places_drawn[snappedf(drawn, 0.001)] = true
	equal(places_drawn.size(), 30)
	get_tree().physics_frame.disconnect(walk)
	get_tree().physics_interpolation = false


func test_it_keeps_its_shape_through_a_shift_of_the_origin():
	var offset := Vector3(1000, 50, -300)
	var nodes := [ground(), wall(), sentry().get_parent(), camera_above()]
	var cone: APSVisionCone = place(APSVisionCone.new(), Vector3.ZERO, nodes[2])
	await ticks(5)
	nodes.map(func(node): node.position += offset)
	APS.shift_origin(offset)
	for tick in 30:
		await ticks(1)
		equal(
			[cone.contains(offset + BEHIND), cone.contains(offset + bearing(9, 50))], [false, true]
		)
	nodes[1].free()
	check(await until(cone.contains.bind(offset + BEHIND, STANDING), 0.3))


func test_it_reads_its_own_world_and_outlives_another():
	ground()
	var views := []
	var cones := []
	for has_wall in [true, false]:
		views.append(configure(SubViewport.new(), {own_world_3d = true}))
		add_child(views[-1])
		if has_wall:
			wall().reparent(views[-1])
		cones.append(cone_of(guard({}, Vector3.ZERO, views[-1])))
		camera_above(Vector3(0, 25, -8), views[-1])
	await ticks(5)
	equal(cones.map(func(cone): return cone.contains(BEHIND)), [false, true])
	views[0].free()
	await ticks(30)
	check(cones[1].contains(BEHIND))
