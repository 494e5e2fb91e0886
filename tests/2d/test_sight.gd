extends "res://tests/2d/plane.gd"
## Vision in 2D: walls, tiles, flips, viewports, light and the player's cone.


func test_a_guard_detects_loses_and_speaks_in_pixels():
	var ai := guard_2d()
	var thief := player_2d(Vector2(10 * M, 0))
	var heard := SignalLog.new(ai)
	near(await reading(ai, thief), 0.75)
	await until_state(ai, thief, APS.STATE_TRACKED)
	near(heard.last("ai_see").distance, 10 * M)
	var screen := wall_2d()
	await until_state(ai, thief, APS.STATE_LOST)
	equal(heard.story(), ["suspect", "detect", "track", "lost"])
	equal([heard.last("ai_lost").last_known, heard.last("ai_lost").cover], [thief.position, screen])
	await seconds(1)
	var belief := ai.get_belief_data(thief)
	equal([belief.position, belief.target], [thief.position, thief])
	near(belief.uncertainty_radius, ai.get_uncertainty_radius(thief))
	near(belief.uncertainty_radius, 0.5 * M, 0.01, "half a metre, for a target that stood still:")
	equal(ai.get_last_episode(thief).look_direction.round(), Vector2.RIGHT)


func test_the_project_setting_converts():
	ProjectSettings.set_setting("aps/2d/pixels_per_metre", 100.0)
	var ai := guard_2d()
	near(await reading(ai, player_2d(Vector2(1000, 0))), 0.75)
	equal(APS.get_pixels_per_metre(), 100.0)
	var trail: APSTrail2D = configure(APSTrail2D.new(), {spacing = 33.0})
	equal(trail.spacing, 33.0)
	ProjectSettings.set_setting("aps/2d/pixels_per_metre", 0)
	await one_error(["pixels_per_metre", "using 32"], seconds.bind(0.2))
	ProjectSettings.set_setting("aps/2d/pixels_per_metre", M)
	await ticks(1)
	trail.free()


func test_tiles_block_and_one_way_platforms_do_not():
	tile_map(["..#...", "......", "..-..."])
	var platform := wall_2d(cell(2, 6), Vector2(M, M))
	platform.get_child(0).one_way_collision = true
	wall_2d(cell(2, 9), Vector2(M, M)).get_child(0).one_way_collision = true
	wall_2d(cell(3, 9), Vector2(M, M))
	for row in [[0, APS.BLOCKER_OCCLUDED], [2, 0], [6, 0], [9, APS.BLOCKER_OCCLUDED]]:
		var ai := guard_2d({}, cell(0, row[0]))
		equal(await blocker(ai, player_2d(cell(5, row[0]))), row[1], "row %d:" % row[0])


func test_a_platform_can_become_one_way_and_solid_again():
	var ai := guard_2d()
	var thief := player_2d()
	var platform := wall_2d(cell(0, 50))
	var shape := shape_2d(platform, platform.get_child(0).shape, Vector2(3 * M, 0) - cell(0, 50))
	for is_one_way in [false, true, false]:
		shape.one_way_collision = is_one_way
		equal(await blocker(ai, thief), APS.BLOCKER_NONE if is_one_way else APS.BLOCKER_OCCLUDED)


func test_an_edge_shows_round_a_corner_from_any_side():
	for degrees in [0, 45, 90, 200]:
		var turned := Transform2D(deg_to_rad(degrees), Vector2.ZERO)
		var ai := guard_2d()
		ai.rotation_degrees = degrees
		wall_2d(turned * Vector2(4 * M, -2 * M + 4), Vector2(8, 4 * M)).rotation_degrees = degrees
		near(await factor(ai, player_2d(turned * Vector2(5 * M, 0)), "exposure"), 0.6 / 2.2)
		await clear_level()


func test_two_samples_favour_neither_side():
	for side in [-1, 1]:
		var ai := guard_2d(
			{quality_profile = configure(APSQualityProfile.new(), {max_vision_samples = 2})}
		)
		wall_2d(Vector2(4 * M, side * (4 - 2 * M)), Vector2(8, 4 * M))
		equal(await blocker(ai, player_2d()), APS.BLOCKER_OCCLUDED)
		await clear_level()


func test_a_side_on_guard_with_its_origin_at_its_feet_sees_along_the_floor():
	wall_2d(Vector2(0, 50), Vector2(2000, 100))
	var ai := guard_2d()
	var thief := player_2d()
	for actor in [ai.get_parent(), thief]:
		actor.get_child(0).shape = configure(CapsuleShape2D.new(), {radius = 10.0, height = 56.0})
		actor.get_child(0).position.y = -28
	near(await factor(ai, thief, "exposure"), 1.0)
	near(ai.get_eye_view_point().origin, Vector2(0, -28))


func test_each_way_of_facing_left():
	var flips := [
		func(ai): ai.get_parent().scale.x = -1,
		func(ai): ai.scale.x = -1,
		func(ai): configure(ai, {eye_direction_mode = 1, control_direction = Vector2.LEFT}),
		func(ai):
			var sprite: Sprite2D = place(Sprite2D.new(), Vector2.ZERO, ai.get_parent())
			sprite.flip_h = true
			configure(ai, {eye_direction_mode = APS.EYE_SOCKET_ROTATION, eye_socket = sprite}),
		func(ai):
			ai.eye_direction_mode = APS.EYE_MOVEMENT
			await glide_2d(ai.get_parent(), Vector2.LEFT * M, 1.0)
	]
	for flip in flips:
		var ai := guard_2d()
		var thieves := [player_2d(Vector2(-6 * M, 0)), player_2d()]
		await flip.call(ai)
		await seconds(0.5)
		equal(ai.get_visible_targets(), [thieves[0]])
		near(ai.get_eye_view_point().x, Vector2.LEFT)
		await clear_level()


func test_a_camera_and_a_sub_viewport_change_nothing_and_worlds_do_not_meet():
	var view: SubViewport = configure(SubViewport.new(), {size = Vector2i(400, 700)})
	add_child(view)
	var ai := guard_2d({}, Vector2.ZERO, view)
	var thief := player_2d(Vector2(10 * M, 0), {}, view)
	var camera: Camera2D = place(
		configure(Camera2D.new(), {zoom = Vector2(2, 2)}), Vector2.ZERO, view
	)
	var meter := APSDetectionMeter.new()
	ai.get_parent().add_child(meter)
	ai.get_parent().scale.y = -1
	wall_2d()
	player_2d()
	near(await reading(ai, thief), 0.75)
	equal([ai.get_known_targets(), meter.get_mood()], [[thief], APSDetectionMeter.Mood.DETECTED])
	var drawn := meter.get_global_transform_with_canvas()
	near(drawn.origin, Vector2(200, 350 - 2 * 0.8 * M))
	equal([drawn.x, drawn.y], [Vector2.RIGHT, Vector2.DOWN])
	camera.position.x = 900
	await ticks(2)
	check(meter.get_pointer().x < -0.99)


func test_2d_and_3d_run_at_once_without_meeting():
	var ais := [guard(), guard_2d()]
	ais[0].rotate_y(-PI / 2)
	var thieves := [player(Vector3(5, 0, 0)), player_2d()]
	var squad := APSSquad.new()
	add_child(squad)
	ais.map(squad.add_member)
	APS.emit_sound_at_location(Vector3(0, 0, 3), preset("sounds/gunshot"))
	APS.emit_sound_at_location_2d(Vector2(0, -3 * M), preset("sounds/explosion"))
	await seconds(3.5)
	for index in 2:
		equal(ais[index].get_known_targets(), [thieves[index]])
	equal(ais.map(func(ai): return ai.get_place_beliefs().size()), [1, 1])
	equal(ais[1].get_last_sound().location, Vector2(0, -3 * M))
	equal(squad.get_members(), ais)


func test_a_node_of_the_wrong_dimension_names_the_right_one():
	for type in ["APSPerception", "APSTarget", "APSEqsQuery", "APSTrail"]:
		for pair in [[type, disc(), type + "2D here"], [type + "2D", body(), type + " here"]]:
			var node: Node = ClassDB.instantiate(pair[0])
			await one_error([pair[2]], pair[1].add_child.bind(node))
			check(pair[2] in node._get_warnings()[0])


func test_light_follows_a_lamps_texture_and_shadows():
	APS.ambient_light = 0.1
	var light := lamp_2d(Vector2(5 * M, 0), 4 * M)
	occluder(Rect2(6 * M, -2 * M, 8, 4 * M))
	await ticks(2)
	var levels := func():
		await get_tree().physics_frame
		return [3, 7, 10].map(
			func(x): return snappedf(APS.get_light_level_at_2d(Vector2(x * M, 0)), 0.05)
		)
	var steps := [
		[{}, [0.6, 0.6, 0.1]],
		[{shadow_enabled = true}, [0.6, 0.1, 0.1]],
		[{energy = 0.5}, [0.35, 0.1, 0.1]],
		[{offset = Vector2(-2 * M, 0), energy = 0.4}, [0.5, 0.1, 0.1]],
		[{blend_mode = Light2D.BLEND_MODE_SUB}, [0.0, 0.1, 0.1]],
		[{enabled = false}, [0.1, 0.1, 0.1]],
	]
	for step in steps:
		configure(light, step[0])
		equal(str(await levels.call()), str(step[1]), str(step[0]))
	configure(light, {enabled = true, blend_mode = Light2D.BLEND_MODE_ADD})
	near(await factor(guard_2d(), player_2d(Vector2(3 * M, 0)), "light"), 0.55, 0.02)


func test_a_gradient_lights_with_no_display_and_follows_an_edit():
	APS.ambient_light = 0.0
	var fade: Gradient = configure(Gradient.new(), {colors = [Color.WHITE, Color.TRANSPARENT]})
	var ring := {fill = GradientTexture2D.FILL_RADIAL, fill_from = Vector2(0.5, 0.5)}
	var glow = configure(
		GradientTexture2D.new(), ring.merged({gradient = fade, fill_to = Vector2(1, 0.5)})
	)
	place(configure(PointLight2D.new(), {texture = glow}), Vector2.ZERO)
	for alpha in [1.0, 0.4]:
		fade.set_color(0, Color(Color.WHITE, alpha))
		await ticks(2)
		await get_tree().physics_frame
		near(APS.get_light_level_at_2d(Vector2(16, 0)), alpha / 2, 0.03)


func test_a_volume_is_measured_in_pixels():
	var settings := {shape = APS.SHAPE_BOX, size = Vector2(64, 20), vision_range_scale = 0.5}
	var fog: APSEnvironment2D = place(
		configure(APSEnvironment2D.new(), settings), Vector2(6 * M, 0)
	)
	var ai := guard_2d()
	var thief := player_2d(Vector2(5 * M + 1, 0))
	near(await reading(ai, thief), 0.75, 0.01)
	fog.rotation_degrees = 90
	near(await reading(ai, thief), 0.94, 0.01)
	equal([fog.size, fog.radius], [Vector2(64, 20), 10 * M])


func test_the_cone_is_where_a_guard_notices_and_is_drawn_only_on_screen():
	tile_map(["", "", "      ##", "", "    #", "", "", "", "          ###", "   #"])
	var ai := guard_2d({profile = preset("stealth_guard").duplicate(true)}, cell(0, 6))
	configure(ai.profile, {max_tracked_targets = 256, touch = null})
	ai.profile.vision.notice_rate = 20.0
	var cone: APSVisionCone2D = place(APSVisionCone2D.new(), Vector2.ZERO, ai.get_parent())
	var random: RandomNumberGenerator = configure(RandomNumberGenerator.new(), {seed = 3})
	var targets := []
	for index in 250:
		var offset := Vector2.from_angle(random.randf_range(-1.3, 1.3)) * random.randf_range(1, 21)
		targets.append(player_2d(cell(0, 6) + offset * M))
		targets[-1].collision_layer = 0
	await seconds(1)
	var noticed := targets.filter(func(it): return ai.get_state(it) != APS.STATE_UNDETECTED)
	var agreed := targets.filter(func(it): return cone.contains(it.position) == (it in noticed))
	check(
		agreed.size() >= 245 and noticed.size() in range(60, 190),
		str([agreed.size(), noticed.size()])
	)
	equal([cone.mesh.get_surface_count(), cone.get_color()], [1, cone.detected_color])
	place(Camera2D.new(), Vector2(-9000, 0))
	await ticks(3)
	equal(cone.mesh.get_surface_count(), 0)


func test_the_cone_agrees_with_the_eyes_over_every_kind_of_shape():
	tile_map(["", "", "", "     ##", "", "", "", "   --", "    -#"]).position.y = -6 * M
	var shapes := [
		configure(CircleShape2D.new(), {radius = M}),
		configure(CapsuleShape2D.new(), {radius = M / 2, height = 3 * M}),
		configure(SegmentShape2D.new(), {a = Vector2(0, -M), b = Vector2(M, M)}),
	]
	for index in shapes.size():
		shape_2d(place(StaticBody2D.new(), Vector2(9, 4 * index - 9) * M), shapes[index])
	for mode in [CollisionPolygon2D.BUILD_SOLIDS, CollisionPolygon2D.BUILD_SEGMENTS]:
		var polygon := [Vector2(0, -M), Vector2(M, 0), Vector2(0, M), Vector2(M / 2, 0)]
		var holder = configure(CollisionPolygon2D.new(), {polygon = polygon, build_mode = mode})
		place(holder, Vector2.ZERO, place(StaticBody2D.new(), Vector2(7, 6 + 3 * mode) * M))
	var edge = configure(WorldBoundaryShape2D.new(), {normal = Vector2.LEFT, distance = -16 * M})
	shape_2d(place(StaticBody2D.new(), Vector2.ZERO), edge)
	wall_2d(Vector2(2 * M, 0), Vector2(8, M)).get_child(0).one_way_collision = true
	var ai := guard_2d()
	var cone: APSVisionCone2D = place(APSVisionCone2D.new(), Vector2.ZERO, ai.get_parent())
	var thief := player_2d(Vector2(10, 3) * M)
	ai.profile = preset("stealth_guard").duplicate(true)
	ai.profile.vision.stare_time = 0.0
	var read := await reading(ai, thief)
	await get_tree().physics_frame
	near(ai.get_visibility_at(thief.position), read, 0.003)
	var random: RandomNumberGenerator = configure(RandomNumberGenerator.new(), {seed = 4})
	var counts := {agreed = 0, noticed = 0}
	for index in 1000:
		var at := Vector2.from_angle(random.randf_range(-1.3, 1.3)) * 21 * M * sqrt(random.randf())
		var is_noticed := ai.get_visibility_at(at) >= 0.15
		counts.noticed += int(is_noticed)
		counts.agreed += int(cone.contains(at) == is_noticed)
	print("2D cone, of 1000: ", counts)
	check(counts.agreed >= 980 and counts.noticed in range(200, 800), str(counts))


func test_a_cone_and_a_meter_find_the_perception_under_the_sprite_and_not_another_guard_s():
	guard_2d({}, Vector2(0, 900))
	var actor := disc()
	var ai := APSPerception2D.new()
	place(Sprite2D.new(), Vector2.ZERO, actor).add_child(ai)
	var cone := APSVisionCone2D.new()
	var meter := APSDetectionMeter.new()
	[meter, cone].map(actor.add_child)
	await until_state(ai, player_2d(), APS.STATE_TRACKED)
	equal([meter.perception_2d, cone.get_color()], [ai, cone.detected_color])
	check(meter.z_index > cone.z_index)


func test_debug_drawing_comes_and_goes():
	var ai := guard_2d({debug_draw = true})
	player_2d()
	await seconds(1)
	check(get_viewport().get_node("APSDebugDraw2D") is Node2D)
	ai.debug_draw = false
	await ticks(2)
	check(not get_viewport().has_node("APSDebugDraw2D"))
