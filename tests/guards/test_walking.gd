extends "res://tests/guards/watch.gd"
## How a guard's body gets about.


func test_it_falls_to_the_floor_and_walks_straight_with_no_navigation():
	ground()
	var watchman := sentry(Vector3(0, 2, 0))
	await seconds(1.5)
	near(watchman.global_position, Vector3.ZERO, 0.05)
	watchman.route = posts([at(4, 0)])
	await until_at(watchman, 4, 0)


func test_it_climbs_and_descends_stairs():
	for build in [[0.35, 1.4], [0.26, 1.4], [0.5, 4.0], [0.3, 4.0]]:
		for step in 10:
			wall(Vector3(0, 0, -6 - step * build[0]), Vector3(3, 0.2 * (step + 1), 6))
		await navigate()
		var route := posts([Vector3(0, 2, -9), at(0, 0)])
		var watchman := sentry(at(0, 0), {route = route, walk_speed = build[1], post_time = 0.5})
		await until_at(watchman, 0, -9, 2.5 + 12 / build[1])
		near(watchman.global_position.y, 2.0, 0.06, str(build))
		await until_at(watchman, 0, 0, 2.5 + 12 / build[1])
		await clear_level()


func test_it_takes_a_link_up_and_down():
	wall(Vector3(0, 0, -8), Vector3(6, 2, 6))
	var ends := {start_position = Vector3(0, 0, -4), end_position = Vector3(0, 2, -6)}
	place(configure(NavigationLink3D.new(), ends))
	await navigate()
	var watchman := sentry(at(0, 0), {route = posts([at(0, 0), Vector3(0, 2, -9)])})
	await until_at(watchman, 0, -9)
	near(watchman.global_position.y, 2.0, 0.06)
	await until_at(watchman, 0, 0)


func test_two_pass_in_a_doorway():
	await in_both(_doorway)


func _doorway():
	block(at(-10.85, 0), 20, 0.6)
	block(at(10.85, 0), 20, 0.6)
	await navigate()
	var crew := []
	for side in [-1, 1]:
		crew.append(sentry(at(0, 4 * side), {route = posts([at(0, -5 * side)])}))
	await until_at(crew[0], 0, 5, 14)
	await until_at(crew[1], 0, -5, 8)


func test_it_gets_round_a_crate_that_the_navmesh_lacks():
	await in_both(_crate)


func _crate():
	await navigate()
	block(at(0, -4), 2.5, 1.5)
	await until_at(sentry(at(0, 0), {route = posts([at(0, -8)])}), 0, -8, 12)


func test_it_takes_another_door_when_a_crate_fills_the_first():
	block(at(-10.85, 0), 20, 0.6)
	block(at(3, 0), 4.3, 0.6)
	block(at(13.85, 0), 14, 0.6)
	await navigate()
	block(at(0, 0), 1.6, 0.6)
	await until_at(sentry(at(0, 4), {route = posts([at(0, -4)])}), 0, -4, 30)


func test_it_stands_beside_a_crate_that_is_on_its_post():
	await navigate()
	block(at(0, -4), 0.8, 0.8)
	var watchman := sentry(at(0, 0), {route = posts([at(0, -4)])})
	await seconds(8)
	var stood_at := spot_of(watchman)
	await seconds(6)
	check(is_at(watchman, 0, -4, 1.5))
	equal(spot_of(watchman), stood_at)


func test_guards_who_share_a_route_keep_going():
	await navigate()
	var route := posts([at(-5, 0), at(5, 0)])
	for watchman in range(5).map(func(it): return sentry(at(-5, it - 2), {route = route})):
		for x in [5, -5]:
			await until(is_at.bind(watchman, x, 0, 2.5), 25)
		check(spot_of(watchman).x < 0)


func test_it_follows_a_winding_corridor_one_tile_wide():
	is_flat = true
	tile_map(["#######", "#...#.#", "###.#.#", "#...#.#", "#.###.#", "#.....#", "#######"])
	await until_navigable(cell(5, 1))
	await until_at(sentry(cell(1, 1), {route = posts([cell(5, 1)])}), 5.5, 1.5, 16)


func test_a_pooled_guard_begins_afresh_where_it_comes_back():
	await navigate()
	var watchman := sentry(at(-10, 0))
	var actor := watchman.get_parent()
	await seconds(1)
	remove_child(actor)
	await seconds(1)
	place(actor, at(10, 0))
	await seconds(3)
	check(is_at(watchman, 10, 0))


func test_it_walks_a_path_to_its_end_and_back():
	await navigate()
	var path: Path3D = place(configure(Path3D.new(), {curve = Curve3D.new()}), at(1, 0))
	for point in [at(0, 0), at(0, -4), at(4, -4)]:
		path.curve.add_point(point)
	var watchman := sentry(at(0, 0), {route = path})
	equal(watchman.get_route_points(), PackedVector3Array([at(1, 0), at(1, -4), at(5, -4)]))
	await until_at(watchman, 5, -4)
	await until(is_at.bind(watchman, 1, -4, 0.8))
	await until_at(watchman, 1, 0)


func test_it_uses_its_agents_layers_and_avoidance():
	await navigate()
	place(configure(NavigationObstacle3D.new(), {radius = 1.5}), at(0.2, -5))
	var watchman := sentry(at(0, 0), {route = posts([at(0, -10)])})
	watchman.get_parent().add_child(configure(NavigationAgent3D.new(), {avoidance_enabled = true}))
	var nearest := 9.0
	for tick in 900:
		await ticks(1)
		nearest = minf(nearest, spot_of(watchman).distance_to(Vector2(0.2, -5)))
	check(nearest > 1.2, "it came within %s" % nearest)
	check(is_at(watchman, 0, -10))


func test_it_rounds_corners_on_tiles_and_on_a_grid():
	is_flat = true
	var rows := ["#######", "#..#..#", "#..#..#", "#.....#", "#######"]
	for kind in ["tiles", "grid"]:
		call("tile_map" if kind == "tiles" else "grid_of", rows)
		var watchman := sentry(cell(1, 1), {route = posts([cell(1, 1), cell(5, 1)])})
		await until(is_at.bind(watchman, 3.5, 3.5, 0.6))
		await until_at(watchman, 5.5, 1.5)
		await until_at(watchman, 1.5, 1.5)
		await clear_level()


func test_side_on_it_keeps_to_its_platform_and_flips():
	is_flat = true
	ProjectSettings.set_setting("aps/2d/view", 1)
	await ticks(2)
	block(at(0, 1), 8, 1)
	var watchman := sentry(at(0, 0), {}, 90)
	watchman.get_parent().motion_mode = CharacterBody2D.MOTION_MODE_GROUNDED
	var intruder = thief(at(9, 0))
	await until_task(watchman, APS.TASK_CHASE)
	await seconds(3)
	check(is_at(watchman, 3.6, 0.2, 0.5), str(spot_of(watchman)))
	vanish(intruder)
	await until_task(watchman, APS.TASK_PATROL, 30)
	await until(is_at.bind(watchman, 2, 0.2))
	near(ai_of(watchman).get_eye_view_point().x, Vector2.LEFT, 0.01)
	await until_at(watchman, 0, 0.2)


func test_a_sprite_flips_and_does_not_rotate():
	is_flat = true
	var watchman := sentry(at(0, 0), {route = posts([at(-4, 4)])}, 90)
	var sprite: Sprite2D = place(Sprite2D.new(), Vector2.ZERO, watchman.get_parent())
	configure(ai_of(watchman), {eye_socket = sprite, eye_direction_mode = APS.EYE_SOCKET_ROTATION})
	await until_at(watchman, -2, 2)
	check(sprite.flip_h)
	near(watchman.get_parent().rotation, 0.0)
	near(ai_of(watchman).get_eye_view_point().x, Vector2(-1, 1).normalized(), 0.02)


func test_it_rides_a_moving_deck():
	deck(1.0)
	var watchman := sentry(at(0, 0), {walk_speed = 0})
	await seconds(4)
	check(watchman.global_position.x > 3.5, str(watchman.global_position))


func test_it_walks_in_turns_as_in_real_time():
	await navigate()
	var watchman := sentry(at(0, 0), {route = posts([at(0, -15)])})
	await seconds(1)
	APS.manual_time = true
	await ticks(2)
	var before := spot_of(watchman)
	await advance(5)
	near(spot_of(watchman).distance_to(before), 7.0, 0.1)


func test_a_roamer_sees_all_of_its_ground():
	block(at(0, -3), 8, 0.5)
	await navigate()
	var watchman := sentry(at(0, 0), {roam_radius = 9})
	await until(func(): return spot_of(watchman).y < -3, 40)
	check(spot_of(watchman).y < -3, "it has gone round the wall")
