extends "res://tests/indoors/house.gd"
## Sound in a house, with the default guard and the preset sounds.


func test_an_open_doorway_is_louder_than_a_shut_door_and_that_than_a_wall():
	for material in ["boxes", "csg", "grid"]:
		for is_door_baked in [false, true]:
			var what := "%s, door baked %s:" % [material, is_door_baked]
			await build_house(material)
			if not is_door_baked:
				await bake_house()
			var leaf := door()
			if is_door_baked:
				await bake_house()
			var ai := guard()
			var thief := player(NEXT_ROOM)
			var shut := await hear(ai, thief)
			check_heard_from(shut, DOORWAY, 1.0, what)
			equal(ai.explain(thief).get_occluder(&"hearing"), leaf, what)
			leaf.position.x += 1.6
			var open := await hear(ai, thief)
			check_heard_from(open, DOORWAY, 1.0, what)
			wall(DOORWAY, Vector3(1.6, 2.2, 0.2))
			await bake_house()
			var walled := await hear(ai, thief)
			check_heard_from(walled, NEXT_ROOM, 0.01, what)
			# The doorway is 2.9 m from each, and turns the sound by 87 degrees. The wall is 2.05 m
			# from the source, and 2.27 m from the ears.
			near(open.loudness, sprint_with((16 - 2.95) * 0.855 - 2.95), 0.05, what)
			near(shut.loudness, sprint_with((16 - 2.95) * 0.855 * 0.55 - 2.95), 0.06, what)
			near(walled.loudness, sprint_with((16 - 2.05) * 0.3 - 2.27), 0.01, what)
			await clear_level()


func test_any_kind_of_door_counts_from_the_tick_after_it_moves():
	for kind in ["AnimatableBody3D", "RigidBody3D", "StaticBody3D"]:
		await build_house()
		var leaf := door(kind)
		await bake_house()
		var ai := guard()
		var thief := player(DOORWAY + Vector3(0.3, 0, -0.6))
		var shut := await loudness(ai, thief, "footstep")
		leaf.position.y -= 3
		await ticks(1)
		APS.emit_sound(thief, preset("sounds/footstep"))
		await seconds(0.2)
		check(ai.get_last_sound().loudness > shut + 0.4, "%s: %s shut" % [kind, shut])
		await clear_level()


func test_a_sound_from_the_other_floor_is_heard_from_the_stairs():
	for material in ["boxes", "csg", "grid"]:
		await build_house(material)
		await bake_house()
		var upstairs := guard({}, Vector3(-3, STOREY, -1))
		var downstairs := guard({}, Vector3(-3, 0, 5))
		var heard := await hear(upstairs, player(Vector3(-4, 0, 6.5)), "thrown_object")
		check_heard_from(heard, STAIRHEAD, 1.5, material)
		check(heard.distance > 10 and heard.heard_from.y > STOREY, material)
		heard = await hear(downstairs, player(Vector3(-5, STOREY, -1)), "thrown_object")
		check_heard_from(heard, Vector3(-6, 0, 6), 1.0, material)
		await clear_level()


func test_a_sprint_two_storeys_up_is_not_heard():
	add_child(APSAcoustics.new())
	for storey in 3:
		wall(Vector3(0, storey * STOREY - 0.2, 0), Vector3(30, 0.2, 30))
	await bake_house()
	var ai := guard()
	var thief := player(Vector3(1, 2 * STOREY, 0))
	equal(await hear(ai, thief), null)
	equal(ai.explain(thief).get_blocker(&"hearing"), APS.BLOCKER_OCCLUDED)
	check("Hearing reads nothing: Wall" in str(ai.explain(thief)), str(ai.explain(thief)))


func test_a_pole_or_a_table_costs_little():
	for size in [Vector3(0.3, 2.8, 0.3), Vector3(2, 0.8, 1)]:
		for is_baked in [false, true]:
			await build_house()
			await bake_house()
			var ai := guard()
			var thief := player(Vector3(0, 0, 4))
			var open := await loudness(ai, thief, "footstep")
			wall(Vector3(0, 0, 2.5), size)
			if is_baked:
				await bake_house()
			var heard := await loudness(ai, thief, "footstep")
			check(heard < open and heard > 0.85 * open, "%s: %s of %s" % [size, heard, open])
			await clear_level()


func test_an_open_window_carries_sound_and_a_glazed_one_less():
	await build_house()
	wall(DOORWAY, Vector3(1.6, 1.0, 0.2))
	await bake_house()
	var ai := guard()
	var thief := player(NEXT_ROOM)
	var open := await hear(ai, thief)
	check_heard_from(open, DOORWAY, 1.0)
	wall(DOORWAY + Vector3.UP, Vector3(1.6, 1.2, 0.02), &"glass")
	var unlisted := await loudness(ai, thief)
	acoustics.surface_transmission[&"glass"] = 0.7
	var glazed := await loudness(ai, thief)
	check(open.loudness > glazed + 0.2 and glazed > unlisted + 0.2, str([glazed, unlisted]))


func test_a_listed_area_muffles_and_any_other_does_not():
	await build_house()
	acoustics.surface_transmission = {&"curtain": 0.5}
	var ai := guard()
	var thief := player(Vector3(0, 0, 4))
	var open := await loudness(ai, thief)
	var curtain: Area3D = place(Area3D.new(), Vector3(0, 0, 2))
	add_box(curtain, Vector3.UP, Vector3(8, 3, 0.1))
	near(await loudness(ai, thief), open)
	curtain.add_to_group(&"curtain")
	check(await loudness(ai, thief) < 0.6 * open)


func test_a_teleporter_carries_no_sound():
	await build_house()
	wall(DOORWAY, Vector3(1.6, 2.2, 0.2))
	link(Vector3(0, 0, -1), NEXT_ROOM)
	await bake_house()
	equal(await hear(guard(), player(NEXT_ROOM), "footstep"), null)


func test_with_no_navmesh_only_the_straight_line_is_tried_and_with_no_node_hearing_is_plain():
	await build_house()
	var ai := guard()
	var thief := player(NEXT_ROOM)
	near(await loudness(ai, thief), 0.43, 0.03)
	acoustics.wall_transmission = 1
	var open := 1.8 * (1 - (4 * 4 + EYE_HEIGHT * EYE_HEIGHT) / 256)
	near(await loudness(ai, thief), open)
	acoustics.free()
	var heard := await hear(ai, thief)
	near(heard.loudness, open * exp(-0.4))
	equal([heard.source, heard.sound_name, heard.heard_from], [thief, &"Sprint", NEXT_ROOM])


func test_each_setting_changes_what_is_heard():
	await build_house()
	await bake_house()
	door()
	var ai := guard()
	var thief := player(NEXT_ROOM)
	var last := await loudness(ai, thief)
	for setting in ["door_transmission", "corner_transmission"]:
		acoustics.set(setting, 1.0)
		var louder := await loudness(ai, thief)
		check(louder > last + 0.1, setting)
		last = louder
	var empty := NavigationServer3D.map_create()
	acoustics.navigation_map = empty
	near(await loudness(ai, thief), 0.43, 0.03, "on an empty map")
	acoustics.navigation_map = RID()
	NavigationServer3D.free_rid(empty)
	check((await hear(ai, thief)).age > 0.3)
	APS.sound_budget = 1
	check((await hear(ai, thief)).age < 0.3, "a small budget delays it")


func test_a_guard_whose_walls_are_on_another_layer_hears_through_these():
	await build_house()
	await bake_house()
	var usual := guard()
	var other := with_sense("hearing", {occlusion_mask = 4})
	check_heard_from(await hear(usual, player(NEXT_ROOM)), DOORWAY, 1.0)
	equal(other.get_last_sound().heard_from, NEXT_ROOM)


func test_with_the_location_hidden_a_guard_learns_only_of_the_doorway():
	await build_house()
	await bake_house()
	acoustics.reveals_location = false
	var ai := guard()
	var thief := player(NEXT_ROOM)
	var signals := SignalLog.new(ai)
	var heard := await hear(ai, thief)
	check_heard_from(heard, DOORWAY, 1.0)
	for location in [heard.location, signals.last("ai_hear").location]:
		equal(location, heard.heard_from)
	equal(ai.get_last_known_position(thief), heard.heard_from)


func test_the_last_sound_is_current_inside_each_ai_hear():
	var ai := guard()
	var pairs := []
	var on_hear := func(_source, location, _loudness, _name):
		pairs.append(location == ai.get_last_sound().location)
	ai.ai_hear.connect(on_hear)
	await ticks(3)
	equal(ai.get_last_sound(), null)
	for x in 3:
		APS.emit_sound_at_location(Vector3(x, 0, 3), preset("sounds/footstep"))
	await seconds(2)
	equal(pairs, [true, true, true])
	near(ai.get_last_sound().age, 1.95, 0.06)


func test_a_sound_as_the_level_starts_waits_for_the_navmesh_copy():
	await build_house()
	await bake_house()
	acoustics.free()
	var ai := guard()
	add_child(APSAcoustics.new())
	APS.emit_sound(player(NEXT_ROOM), preset("sounds/sprint"))
	await seconds(0.45)
	check_heard_from(ai.get_last_sound(), DOORWAY, 1.0)


func test_acoustics_keep_to_their_own_world_and_a_second_node_warns():
	var other: SubViewport = configure(SubViewport.new(), {own_world_3d = true})
	add_child(other)
	other.add_child(APSAcoustics.new())
	wall(Vector3(0, 0, -2))
	check(await loudness(guard(), player(NEXT_ROOM)) > 1.0, "plain hearing here")
	var add_another := func():
		other.add_child(APSAcoustics.new())
		await ticks(5)
	await one_error(["APSAcoustics", "has one already"], add_another)


func test_the_debug_view_draws_the_way():
	await build_house()
	await bake_house()
	var ai := guard({debug_draw = true})
	await hear(ai, player(NEXT_ROOM))
	var drawn: MeshInstance3D = get_viewport().get_node("APSDebugDraw")
	var vertices := Array(drawn.mesh.surface_get_arrays(0)[Mesh.ARRAY_VERTEX])
	var corner := ai.get_last_sound().heard_from
	check(vertices.any(func(vertex): return vertex.distance_to(corner) < 0.1))
	check("corners 0.8" in str(ai.explain(get_node("Player"))), str(ai.explain(get_node("Player"))))
