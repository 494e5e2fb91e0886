extends "res://tests/support/people.gd"
## The query presets agree with the eyes, and a query or a search comes down from a crate.

const THREAT := Vector3(0, 0, -12)


func _ask(kind: String, asker_body: Node3D, threat = null) -> APSEqsResult:
	var settings := {profile = preset("queries/" + kind), auto_run = false}
	var query: APSEqsQuery = place(configure(APSEqsQuery.new(), settings), Vector3.ZERO, asker_body)
	query.set_context(&"Threat", threat)
	var result := await run(query)
	await ticks(1)
	query.free()
	return result


func _level(size := 60.0):
	wall(Vector3(0, -1, 0), Vector3(size, 1, size)).name = "Ground"
	place(NavigationRegion3D.new()).name = "Region"


func _bake():
	bake()
	await settle()


func _floor_at(result: APSEqsResult) -> Vector3:
	var from := result.best_position + Vector3.UP * 0.5
	var ray := PhysicsRayQueryParameters3D.create(from, from + Vector3.DOWN * 2)
	ray.exclude = find_children("", "CharacterBody3D", true, false).map(
		func(it): return it.get_rid()
	)
	await get_tree().physics_frame
	return get_world_3d().direct_space_state.intersect_ray(ray).position


## Whether a soldier at one point, looking at the other, sees a figure of this height there.
func _sees(from: Vector3, to: Vector3, height: float, kind: APSProfile = preset("soldier")) -> bool:
	return await real_ai_sees(kind, from, to, height)


func _soldier_who_sees_through_glass() -> APSProfile:
	var kind: APSProfile = preset("soldier").duplicate(true)
	kind.vision.surface_transmission = {glass = 1.0}
	return kind


func test_cover_hides_a_whole_croucher_and_is_not_a_window():
	var kind := _soldier_who_sees_through_glass()
	for case in [[0.7, &""], [0.8, &""], [1.0, &""], [1.2, &""], [3.0, &"glass"]]:
		_level()
		wall(Vector3(0, 0, -2), Vector3(4, case[0], 0.4), case[1])
		wall(Vector3(8, 0, -2), Vector3(4, 3, 0.5))
		await _bake()
		var ai := guard({profile = kind}, Vector3(0, 0, 2))
		await until_state(ai, figure(THREAT), APS.STATE_TRACKED)
		var result := await _ask("find_cover", ai.get_parent())
		equal(result.best_position.x < 4, case[0] == 1.2, str(case))
		equal(await _sees(THREAT, await _floor_at(result), 1.1, kind), false, str(case))
		await clear_level()


func test_the_walk_to_cover_does_not_pass_the_enemy():
	for walls in [[-10, 9], [-10, 10.5], [-9, 11], [-9]]:
		_level()
		for z in walls:
			wall(Vector3(0, 0, z), Vector3(2, 3, 0.4))
		await _bake()
		var result := await _ask("find_cover", body(), Vector3(0, 0, -5))
		if walls.size() == 2:
			check(result.success and result.best_position.z > 0, str(walls))
		else:
			check("SafePath discarded" in result.message, result.message)
		await clear_level()


func test_an_empty_hall_has_no_hidden_spawn_wherever_the_players_origin_is():
	_level()
	await _bake()
	for ceiling in [[2.4, 0.1], [2.4, 0.04], [2.4, 0.24], [3.0, 0.1]]:
		var roof := wall(Vector3.UP * ceiling[0], Vector3(60, ceiling[1], 60))
		for is_centred in [false, true]:
			var thief := figure(Vector3.ZERO, 2.0, is_centred)
			await ticks(3)
			for threat in [thief, thief.position]:
				equal((await _ask("hidden_spawn", thief, threat)).success, false, str(ceiling))
			thief.free()
		roof.free()


func test_a_post_or_a_rail_does_not_hide_a_spawn():
	_level()
	wall(Vector3(0, 0, -10), Vector3(8, 3, 0.5))
	wall(Vector3(0, 1.55, 4), Vector3(6, 0.15, 0.15))
	for index in 12:
		wall(bearing(4, 54 + index * 23), Vector3(0.15, 4, 0.15))
	await _bake()
	var thief := body()
	for attempt in 20:
		var result := await _ask("hidden_spawn", thief, thief)
		check(result.success and result.best_position.z < -10, str(result.best_position))


func test_a_flank_sees_the_enemy_as_it_was_last_seen():
	_level()
	for x in [-1.2, 1.2]:
		wall(Vector3(x, 0, -8), Vector3(0.2, 1.3, 3))
	await _bake()
	for is_centred in [false, true]:
		var ai := guard_of("soldier")
		var enemy := figure(Vector3(0, 0, -8), 1.0, is_centred)
		await until_state(ai, enemy, APS.STATE_TRACKED)
		var spot := await _floor_at(await _ask("flank", ai.get_parent()))
		ai.get_parent().free()
		enemy.free()
		check(await _sees(spot, Vector3(0, 0, -8), 1.0), str(spot))


func test_a_flank_finds_a_view_of_a_car_that_is_no_target():
	_level()
	await _bake()
	var car := hull("VehicleBody3D", THREAT)
	add_box(car, Vector3.UP, Vector3(2, 2, 4))
	check((await _ask("flank", body(), car)).success)


func test_a_dark_hiding_place_is_out_of_sight_or_there_is_none():
	_level()
	await _bake()
	equal((await _ask("dark_hiding_place", body(), Vector3(0, 0, -6))).success, false)
	APS.ambient_light = 0.4
	wall(Vector3(5, 0, 0), Vector3(3, 3, 0.5))
	lamp("OmniLight3D", Vector3(7, 2.5, 4), {light_energy = 8, omni_range = 10})
	var spot := await _floor_at(await _ask("dark_hiding_place", body(), Vector3(0, 0, -6)))
	equal(await _sees(Vector3(0, 0, -6), spot, 1.1), false, str(spot))


func test_queries_go_on_when_the_player_stands_on_a_crate_or_a_tower():
	for size in [Vector3(1, 1, 1), Vector3(3, 1.5, 3), Vector3(3, 4, 3), Vector3(1, 5, 1)]:
		_level()
		wall(Vector3(0, 0, 12), Vector3(14, 9, 0.5))
		wall(Vector3.ZERO, size)
		await _bake()
		var thief := figure(Vector3.UP * size.y, 1.8, size.y > 3)
		for case in [["hidden_spawn", thief], ["flank", body(THREAT)]]:
			var result := await _ask(case[0], case[1], thief)
			check(result.success and result.best_position.y < 1, "%s %s" % [size, result.message])
		await clear_level()


func test_a_search_finds_a_player_who_dropped_off_a_roof():
	for case in [[2.0, false], [-1.8, true], [-1.8, false]]:
		_level(30)
		wall(Vector3(0, 0, -6), Vector3(6, 2.6, 4))
		var ends := {start_position = Vector3(0, 3, -7), end_position = Vector3(0, 0.5, -9.5)}
		place(configure(NavigationLink3D.new(), ends.merged({enabled = case[1]})))
		get_node("NavigationLink3D").bidirectional = false
		await _bake()
		var ai := guard({}, Vector3(0, 0, case[0]))
		var thief := figure(Vector3(0, 2.6, -4.6))
		await seconds(5)
		for tick in 110:
			await get_tree().physics_frame
			thief.velocity = Vector3(
				0, thief.velocity.y - 9.8 / 60, -4 * int(thief.position.z > -9)
			)
			thief.move_and_slide()
		equal(await _hunt(ai, thief), [true], str(case))
		await clear_level()


## Walks the guard along the navmesh to each next point, and returns how the search ended.
func _hunt(ai: APSPerception, thief: Node3D) -> Array:
	var endings := []
	var search := APSSearch.new()
	add_child(search)
	search.search_ended.connect(endings.append)
	search.add_searcher(ai)
	search.begin(thief)
	var actor: Node3D = ai.get_parent()
	var map := get_world_3d().navigation_map
	for tick in 40 * 60:
		if endings:
			break
		var path := Array(
			NavigationServer3D.map_get_path(map, actor.position, search.next_point(ai), true)
		)
		path = path.map(func(point): return point * Vector3(1, 0, 1))
		path = path.filter(func(point): return point.distance_to(actor.position) > 0.25)
		if path:
			actor.look_at(path[0])
			actor.position = actor.position.move_toward(path[0], 3.0 / 60)
		await ticks(1)
	return endings


func test_every_preset_agrees_with_the_eyes_on_seeded_levels():
	var kind := _soldier_who_sees_through_glass()
	var answers := {find_cover = 0, dark_hiding_place = 0, hidden_spawn = 0, flank = 0}
	for level in 6:
		random.seed = level
		await _clutter()
		for trial in 4:
			var start := _open_spot()
			var threat := _open_spot()
			var soldier: Node3D = guard({profile = kind}, start).get_parent()
			var enemy := figure(threat, 1.8, trial % 2 == 1)
			for question_name in answers:
				var result := await _ask(question_name, soldier, enemy if trial < 3 else threat)
				if not result.success:
					continue
				answers[question_name] += 1
				var spot := await _floor_at(result)
				var what := "%s on level %d, from %s to %s:" % [question_name, level, threat, spot]
				if question_name == "flank":
					equal(await _sees(spot, threat, 1.8, kind), true, what)
				else:
					var height := 1.8 if question_name == "hidden_spawn" else 1.1
					equal(await _sees(threat, spot, height, kind), false, what)
			soldier.free()
			enemy.free()
		await clear_level()
	check(answers.values().min() >= 18, str(answers))


## Turned boxes, posts, rails and panes. Some are triangle meshes.
func _clutter():
	_level()
	for index in 70:
		var at := Vector3(random.randf_range(-24, 24), 0, random.randf_range(-24, 24))
		at.y = random.randf_range(0.3, 1.5) if index % 9 == 0 else 0.0
		var size := Vector3(random.randf_range(0.15, 5), random.randf_range(0.5, 3), 0.4)
		var solid := wall(at, size, &"glass" if index % 7 == 0 else &"")
		solid.rotation.y = random.randf() * TAU
		if index % 4 == 0:
			solid.get_child(0).shape = (
				configure(BoxMesh.new(), {size = size}).create_trimesh_shape()
			)
	await _bake()


func _open_spot() -> Vector3:
	var at := Vector3(random.randf_range(-12, 12), 0, random.randf_range(-12, 12))
	var nearest := NavigationServer3D.map_get_closest_point(get_world_3d().navigation_map, at)
	return Vector3(nearest.x, 0, nearest.z)
