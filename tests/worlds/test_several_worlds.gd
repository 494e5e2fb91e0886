extends "res://tests/2d/plane.gd"
## Calls that take only a place can say which world they are for.

const PLACE := Vector3(0, 1, -3)


func other_world() -> SubViewport:
	var viewport: SubViewport = configure(SubViewport.new(), {own_world_3d = true})
	add_child(viewport, true)
	return viewport


func places_of(ai: Node) -> Array:
	return ai.get_place_beliefs().map(func(belief): return belief.position)


func test_a_sound_and_a_tremor_reach_only_the_world_that_is_named_even_through_a_save():
	var settings := {profile = preset("zombie")}
	var ais := [guard(settings), guard(settings, Vector3.ZERO, other_world())]
	var logs := ais.map(func(ai): return SignalLog.new(ai))
	await ticks(4)
	for world in [ais[0], ais[1], ais[1].get_viewport(), null]:
		APS.emit_sound_at_location(PLACE, preset("sounds/footstep"), world)
		APS.report_vibration_event(PLACE, 1.0, &"", world)
		APS.load_state(APS.save_state())
		await seconds(0.3)
	for kind in ["ai_hear", "ai_sense_vibration"]:
		equal(logs.map(func(felt): return felt.count(kind)), [2, 3], kind)


func test_light_is_measured_in_the_world_that_is_named():
	APS.ambient_light = 0
	var viewport := other_world()
	place(configure(OmniLight3D.new(), {light_energy = 9}), PLACE + Vector3.UP, viewport)
	await get_tree().physics_frame
	equal(
		[APS.get_light_level_at(PLACE, self), APS.get_light_level_at(PLACE, viewport)], [0.0, 1.0]
	)
	equal(APS.get_light_level_for(PLACE, null, viewport), 1.0)


func test_a_shift_moves_one_world_or_one_dimension():
	var ais := [guard(), guard({}, Vector3.ZERO, other_world()), guard_2d()]
	var query := asker(among([3]))
	ais[0].report_place(PLACE, &"Noise", 1.0)
	ais[1].report_place(PLACE, &"Noise", 1.0)
	ais[2].report_place(Vector2(M, M), &"Noise", 1.0)
	await run(query)
	await ticks(4)
	APS.shift_origin(Vector3.RIGHT, ais[1])
	equal(ais.map(places_of), [[PLACE], [PLACE + Vector3.RIGHT], [Vector2(M, M)]])
	equal(query.get_last_result_position(), Vector3(3, 0, 0))
	APS.shift_origin_2d(Vector2(M, 0))
	equal(ais.map(places_of), [[PLACE], [PLACE + Vector3.RIGHT], [Vector2(2 * M, M)]])
	APS.shift_origin(Vector3.LEFT)
	equal(ais.map(places_of), [[PLACE + Vector3.LEFT], [PLACE], [Vector2(2 * M, M)]])
	equal(query.get_last_result_position(), Vector3(2, 0, 0))


func test_a_world_that_is_no_node_in_the_tree_is_refused():
	var outside := Node3D.new()
	await one_error(
		["shift_origin", "not in the scene tree"], APS.shift_origin.bind(PLACE, outside)
	)
	var held := [outside]
	outside.free()
	await one_error(["shift_origin", "freed"], func(): APS.shift_origin(PLACE, held[0]))
	await one_error(["get_light_level_at", "Node"], APS.get_light_level_at.bind(PLACE, 3))


func test_each_world_keeps_its_guards_for_its_own_squad_and_a_lone_squad_has_them_all():
	var worlds := [self, other_world()]
	var ais := worlds.map(func(world): return guard({team = &"guards"}, Vector3.ZERO, world))
	var squads := worlds.map(func(_world): return configure(APSSquad.new(), {team = &"guards"}))
	add_child(squads[0])
	await ticks(2)
	equal(squads[0].get_members(), ais)
	worlds[1].add_child(squads[1])
	equal(squads.map(func(squad): return squad.get_members()), [[ais[0]], [ais[1]]])
	ais[0].get_parent().reparent(worlds[1])
	await ticks(2)
	equal(squads.map(func(squad): return squad.get_members()), [[], ais])
	squads[1].free()
	equal(squads[0].get_members(), ais)


## The guards, the search and the coverage are carried over, as a game may do between levels.
func test_work_that_is_under_way_casts_no_ray_in_a_world_that_is_freed():
	APS.sound_budget = 1
	for wait in [1, 3, 30]:
		var world := other_world()
		world.add_child(APSAcoustics.new())
		var mesh := NavigationMesh.new()
		mesh.vertices = [Vector3(-9, 0, -9), Vector3(9, 0, -9), Vector3(9, 0, 9), Vector3(-9, 0, 9)]
		mesh.add_polygon([0, 1, 2, 3])
		place(configure(NavigationRegion3D.new(), {navigation_mesh = mesh}), Vector3.ZERO, world)
		wall(Vector3(0, -1, 0), Vector3(20, 1, 20)).reparent(world)
		wall(Vector3(0, 0, -2)).reparent(world)
		place(OmniLight3D.new(), PLACE + Vector3.UP, world)
		var kept: Node3D = place(Node3D.new(), Vector3.ZERO, world)
		var ais := range(6).map(func(index): return guard({}, Vector3(index * 0.2, 0, index), kept))
		var search := APSSearch.new()
		kept.add_child(search)
		var coverage: APSCoverage = place(APSCoverage.new(), Vector3.ZERO, kept)
		var query = configure(APSEqsQuery.new(), {profile = preset("queries/find_cover")})
		[query, APSVisionCone.new(), APSGuard.new()].map(ais[0].get_parent().add_child)
		ais.map(search.add_searcher)
		var map := world.find_world_3d().navigation_map
		while not (
			NavigationServer3D.map_get_iteration_id(map) > 0
			and NavigationServer3D.map_get_closest_point_owner(map, PLACE).is_valid()
		):
			OS.delay_msec(5)
			await ticks(1)
		coverage.record(5)
		search.begin_at(PLACE)
		await ticks(wait)
		APS.emit_sound_at_location(PLACE, preset("sounds/gunshot"))
		query.run_query()
		await ticks(2)
		await get_tree().process_frame
		APS.get_light_level_at(PLACE, world)
		ais[0].get_visibility_at(PLACE)
		kept.reparent(self)
		world.free()
		await seconds(0.5)
		equal(error_log.take(), [])
		kept.free()
