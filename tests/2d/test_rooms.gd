extends "res://tests/2d/plane.gd"
## Queries, searches and acoustics in 2D, on tile maps and on baked regions.

const HOUSE := [
	"####################",
	"#........#.........#",
	"#........#.........#",
	"#........#...##....#",
	"#........#...##....#",
	"#........#.........#",
	"#..................#",
	"#..................#",
	"#........#.........#",
	"####################",
]


class Cross:
	extends APSEqsCustomGenerator

	func _generate_2d(center):
		return [center + Vector2(64, 0), center + Vector2(0, 64), center - Vector2(64, 0)]


class Lowest:
	extends APSEqsCustomTest

	func _score_2d(at, contexts):
		return clampf((at.y - contexts[0].y) / 64.0, 0.1, 1.0)


func build_house(is_baked := false):
	var layer := tile_map(HOUSE)
	layer.navigation_enabled = not is_baked
	await ticks(2)
	if is_baked:
		bake_2d(50 * M)
	await until_navigable(cell(3, 3))


func is_hidden(point: Vector2, from: Vector2) -> bool:
	await get_tree().physics_frame
	var ray := PhysicsRayQueryParameters2D.create(from, point)
	var hit := get_viewport().world_2d.direct_space_state.intersect_ray(ray)
	return hit.get("collider") is TileMapLayer


func test_the_presets_find_cover_a_flank_and_a_hidden_spawn():
	for is_baked in [false, true]:
		await build_house(is_baked)
		var threat := player_2d(cell(18, 3.5))
		for kind in ["find_cover", "flank", "hidden_spawn"]:
			var query := asker_2d(preset("queries/" + kind), cell(11, 6))
			query.set_context(&"Threat", threat)
			var result := await run_2d(query)
			var title := (
				"%s, baked %s: %s %s" % [kind, is_baked, result.best_position, result.message]
			)
			check(
				result.success and Rect2(0, 0, 20 * M, 10 * M).has_point(result.best_position),
				title
			)
			equal(await is_hidden(result.best_position, threat.position), kind != "flank", title)
			query.get_parent().free()
		await clear_level()


func test_paths_go_round_walls_and_follow_an_edited_tile():
	await build_house()
	var marker: Node2D = place(Marker2D.new(), cell(11, 1))
	marker.add_to_group(&"goal")
	var asked := question(generator("Group", {group = &"goal"}), [criterion("PathLength")])
	var query := asker_2d(asked, cell(7, 1))
	var walked := func(): return (await run_2d(query)).get_breakdown(0)[0].measure
	near(await walked.call(), 2 * Vector2(1.5, 4.5).length() * M + M, 1.0)
	get_node("Tiles").set_cell(Vector2i(9, 1), 0, Vector2i(TILES["."], 0))
	await until_navigable(cell(9, 1))
	await ticks(5)
	near(await walked.call(), 4 * M, 1.0)


func test_spots_custom_parts_and_submitted_queries():
	var point: APSCoverPoint2D = place(APSCoverPoint2D.new(), Vector2(2 * M, 0))
	var bench: APSSmartObject2D = place(APSSmartObject2D.new(), Vector2(0, 3 * M))
	var slot: Marker2D = place(Marker2D.new(), Vector2(10, 0), bench)
	var high := criterion("CoverQuality", {min_quality = APS.COVER_HIGH})
	var query := asker_2d(question(generator("CoverPoints"), [high]))
	equal((await run_2d(query)).best_object, point)
	query.profile = question(generator("SmartObjects"))
	var result := await run_2d(query)
	equal([result.best_slot, query.get_last_result_position()], [slot, slot.global_position])
	var asked := question(configure(Cross.new(), {project_to_navmesh = false}), [Lowest.new()])
	var id := APS.submit_query_2d(asked, query.get_parent(), {})
	await until(func(): return APS.get_query_result_2d(id).status != APS.QUERY_PENDING)
	equal(APS.get_query_result_2d(id).best_position, Vector2(0, 64))
	await one_error(["querier", "Node3D"], APS.submit_query.bind(asked, query.get_parent(), {}))
	await one_error(["get_query_result_2d"], APS.get_query_result.bind(id))
	await one_error(["APSEqsQuery2D", "Vector2"], query.set_context.bind(&"Threat", Vector3.ONE))


func test_the_light_test_finds_a_small_lamp():
	APS.ambient_light = 0.0
	for x in [2, 4]:
		place(Marker2D.new(), Vector2(x * M, 0)).add_to_group(&"spots")
	lamp_2d(Vector2(4 * M, 0), 16)
	var lit := criterion("Light", {prefer_dark = false})
	var query := asker_2d(question(generator("Group", {group = &"spots"}), [lit]))
	equal((await run_2d(query)).best_position, Vector2(4 * M, 0))


func test_a_search_finds_a_player_in_a_locker_in_the_other_room():
	await build_house()
	var ai := guard_2d({eye_direction_mode = APS.EYE_MOVEMENT}, cell(2, 6.5))
	var thief := player_2d(cell(8, 6.5))
	var lockers := [cell(17, 1), cell(11, 8)].map(func(at): return place(APSHidingSpot2D.new(), at))
	lockers[0].rotation_degrees = 90
	lockers[1].rotation_degrees = -90
	var search := APSSearch2D.new()
	var endings := []
	search.search_ended.connect(endings.append)
	add_child(search)
	search.add_searcher(ai)
	await until_state(ai, thief, APS.STATE_TRACKED)
	thief.position = lockers[0].position
	await until_state(ai, thief, APS.STATE_LOST)
	lockers[0].enter(thief)
	search.begin(thief)
	var agent := NavigationAgent2D.new()
	configure(agent, {path_desired_distance = 6.0, target_desired_distance = 6.0})
	ai.get_parent().add_child(agent)
	var walker: Node2D = ai.get_parent()
	var step := func():
		agent.target_position = search.next_point(ai)
		walker.position = walker.position.move_toward(agent.get_next_path_position(), 3 * M / 60)
		if search.is_searching() and search.is_at_hiding_spot(ai):
			search.get_hiding_spot(ai).inspect(ai)
		return not endings.is_empty()
	await seconds(0.5)
	var total: float = Array(search.get_cell_probabilities()).reduce(func(sum, it): return sum + it)
	near(total, 1.0)
	await until(step, 60.0)
	equal([endings, lockers[0].get_occupant()], [[true], null])


func test_sound_takes_the_doorway_and_a_door_muffles_it():
	for is_baked in [false, true]:
		await build_house(is_baked)
		add_child(APSAcoustics.new())
		var ai := guard_2d({}, cell(6, 3))
		var thief := player_2d(cell(12, 5))
		var listen := func():
			await seconds(1.5)
			APS.emit_sound(thief, preset("sounds/gunshot"))
			await seconds(0.6)
			return ai.get_last_sound()
		var open: APSHeardSound2D = await listen.call()
		near(open.heard_from, Vector2(9, 6) * M, 0.8 * M, "baked %s:" % is_baked)
		near(open.distance, (3.54 + 1 + 2.55) * M, 0.5 * M)
		wall_2d(cell(9, 6.5), Vector2(8, 2 * M), "AnimatableBody2D")
		var shut: APSHeardSound2D = await listen.call()
		check(shut.loudness < open.loudness and shut.age < 1.0, str([shut.loudness, open.loudness]))
		await clear_level()
