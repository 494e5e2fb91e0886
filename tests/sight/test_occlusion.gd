extends "res://tests/support/stage.gd"
## What blocks sight, and what does not.


func _csg_wall(size := Vector3(6, 6, 0.4)) -> CSGBox3D:
	return configure(CSGBox3D.new(), {size = size, use_collision = true})


func _grid_wall() -> GridMap:
	var library := MeshLibrary.new()
	library.create_item(0)
	var box: BoxShape3D = configure(BoxShape3D.new(), {size = Vector3(2, 2, 0.4)})
	library.set_item_shapes(0, [box, Transform3D.IDENTITY])
	var grid: GridMap = configure(GridMap.new(), {mesh_library = library})
	for cell in [Vector3i(-1, 0, 0), Vector3i(0, 0, 0)]:
		grid.set_cell_item(cell, 0)
	return grid


## A single square that faces away from the guard.
func _one_sided_wall(z: float):
	var mesh: QuadMesh = configure(QuadMesh.new(), {size = Vector2(8, 8), flip_faces = true})
	var solid := StaticBody3D.new()
	add_shape(solid, mesh.create_trimesh_shape(), Vector3(0.3, 0, 0))
	place(solid, Vector3(0, 0, z))


func _area(at: Vector3, size: Vector3, parent: Node = self) -> Area3D:
	var area := Area3D.new()
	add_box(area, Vector3.ZERO, size)
	return place(area, at, parent)


func test_no_glimpse_through_a_wall_that_is_still_being_built():
	var eager := profile({vision = configure(APSVisionSense.new(), {interval = 0})})
	for make_wall in [_csg_wall, _grid_wall]:
		for moment in [get_tree().physics_frame, get_tree().process_frame]:
			var chunk := Node3D.new()
			var heard := SignalLog.new(guard({profile = eager}, Vector3.ZERO, chunk))
			player(Vector3(0.2, 0, -6), {}, chunk)
			place(make_wall.call(), Vector3(0, 0, -3), chunk)
			await moment
			add_child(chunk)
			await seconds(0.5)
			equal(heard.entries, [])
			chunk.free()


func test_no_glimpse_of_a_player_who_arrives_with_a_wall():
	var heard := SignalLog.new(watcher({interval = 0}))
	await seconds(0.5)
	for make_wall in [_csg_wall, _grid_wall]:
		var chunk := Node3D.new()
		player(Vector3(0.2, 0, -6), {}, chunk)
		place(make_wall.call(), Vector3(0, 0, -3), chunk)
		add_child.call_deferred(chunk)
		await seconds(0.5)
		chunk.free()
	equal(heard.entries, [])


func test_csg_and_gridmap_walls_block_and_are_named():
	var ai := guard()
	var thief := player(Vector3(0.2, 0, -6))
	for make_wall in [_csg_wall, _grid_wall]:
		var solid: Node3D = place(make_wall.call(), Vector3(0, 0, -3))
		equal(await blocker(ai, thief), APS.BLOCKER_OCCLUDED)
		equal(ai.explain(thief).get_occluder(&"vision"), solid)
		solid.free()
		equal(await blocker(ai, thief), APS.BLOCKER_NONE)


func test_a_body_with_no_node_blocks():
	var ai := watcher({surface_transmission = {glass = 1}})
	var heard := SignalLog.new(ai)
	var thief := player()
	await until_state(ai, thief, APS.STATE_TRACKED)
	var box: BoxShape3D = configure(BoxShape3D.new(), {size = Vector3(6, 6, 0.4)})
	var solid := PhysicsServer3D.body_create()
	PhysicsServer3D.body_set_mode(solid, PhysicsServer3D.BODY_MODE_STATIC)
	PhysicsServer3D.body_add_shape(solid, box.get_rid(), Transform3D(Basis(), Vector3(0, 0, -3)))
	PhysicsServer3D.body_set_space(solid, get_world_3d().space)
	await until_state(ai, thief, APS.STATE_LOST)
	equal(ai.get_loss_reason(thief), APS.LOSS_OCCLUDED)
	equal(heard.last("ai_lost").cover, null)
	check(ai.was_target_in_cover(thief))
	PhysicsServer3D.free_rid(solid)


func test_a_target_that_moves_every_tick_is_seen_where_it_is():
	var ai := watcher({interval = 0})
	var thief := player()
	await seconds(0.2)
	for tick in 20:
		thief.position.x = 2 if tick % 2 else -2
		await ticks(1)
		near(ai.explain(thief).get_factors(&"vision").exposure, 1.0)


func test_a_head_in_a_wall_does_not_see_through_it():
	var thief := player()
	for make_wall in [
		wall.bind(Vector3.ZERO, Vector3(6, 6, 0.4)), func(): return place(_csg_wall())
	]:
		var solid: Node3D = make_wall.call()
		# The eyes inside the wall, on the body's own axis and then leaning in and right through.
		for lean in [0.0, 0.6, 1.0]:
			var ai := guard({}, Vector3(0, 0, lean))
			ai.position = Vector3(0, EYE_HEIGHT, -lean * 1.3 if lean == 1.0 else -lean)
			equal(await blocker(ai, thief), APS.BLOCKER_OCCLUDED, "%s at %s" % [solid, lean])
			ai.get_parent().free()
		solid.free()


func test_a_one_sided_wall_blocks_from_behind_only_with_two_sided_walls():
	_one_sided_wall(-3)
	var thief := player()
	equal(await blocker(watcher({two_sided_walls = false}), thief), APS.BLOCKER_NONE)
	equal(await blocker(watcher(), thief), APS.BLOCKER_OCCLUDED)


func test_own_hitboxes_and_the_targets_never_block():
	var ai := watcher({pawns_block_sight = true, surface_transmission = {hitbox = 0}})
	var thief := player()
	for actor in [ai.get_parent(), thief]:
		for hitbox in [StaticBody3D.new(), AnimatableBody3D.new(), Area3D.new()]:
			hitbox.add_to_group(&"hitbox")
			add_box(hitbox, Vector3(0, 1, 0), Vector3(2, 2, 2))
			place(hitbox, Vector3.ZERO, actor)
	near(await factor(ai, thief, "exposure"), 1.0)


func test_pawns_block_only_when_asked_and_then_on_any_layer():
	var thief := player(bearing(6, 0))
	var bystander := player(bearing(1, 0))
	bystander.position.y = 0.5
	var strict := watcher()
	equal(await blocker(strict, thief), APS.BLOCKER_NONE)
	strict.profile.vision.pawns_block_sight = true
	for layer in [1, 1 << 7]:
		bystander.collision_layer = layer
		equal(await blocker(strict, thief), APS.BLOCKER_OCCLUDED)
		equal(strict.explain(thief).get_occluder(&"vision"), bystander)


func test_a_camera_on_a_building_sees_out_of_its_case_but_not_through_the_building():
	var building := wall(Vector3(3, 0, -3), Vector3(2, 3, 0.2))
	add_box(building, Vector3(-3, EYE_HEIGHT, 3), Vector3(0.4, 0.4, 0.4))
	var mount: Node3D = place(Node3D.new(), Vector3(-3, EYE_HEIGHT, 3), building)
	var direct: APSPerception = place(APSPerception.new(), mount.position, building)
	var mounted: APSPerception = place(APSPerception.new(), Vector3(0, 0, -0.05), mount)
	guard({}, Vector3(0, 0, -2))
	for camera in [direct, mounted]:
		equal(await blocker(camera, player()), APS.BLOCKER_NONE)
		equal(await blocker(camera, player(Vector3(6, 0, -6))), APS.BLOCKER_OCCLUDED)


func test_a_node_under_the_levels_root_owns_nothing():
	var camera: APSPerception = place(APSPerception.new(), Vector3(0, EYE_HEIGHT, 0))
	var thief := player()
	var crate: RigidBody3D = configure(RigidBody3D.new(), {freeze = true})
	add_box(crate, Vector3.ZERO, Vector3(4, 6, 0.4))
	place(crate, Vector3(0, 0, -3))
	var around := wall(Vector3.ZERO, Vector3(1, 3, 1))
	await seconds(0.5)
	equal(camera.explain(thief).get_occluder(&"vision"), around)
	around.position.x = 10
	await seconds(0.5)
	equal(camera.explain(thief).get_occluder(&"vision"), crate)
	crate.free()
	equal(await blocker(camera, thief), APS.BLOCKER_NONE)


func test_a_fixed_target_is_not_hidden_by_its_own_shape():
	var ai := guard()
	var dummy := wall(Vector3(2, 0, -5), Vector3(0.6, 1.8, 0.6))
	var block: Node3D = place(_csg_wall(Vector3(0.6, 1.8, 0.6)), Vector3(-2, 0.9, -5))
	for actor in [dummy, block]:
		mark(actor)
		near(await factor(ai, actor, "exposure"), 1.0)


func test_the_mask_chooses_what_blocks():
	var thief := player()
	ground()
	wall().collision_layer = 2
	equal(await blocker(watcher(), thief), APS.BLOCKER_NONE)
	equal(await blocker(watcher({occlusion_mask = 3}), thief), APS.BLOCKER_OCCLUDED)


func test_see_through_surfaces_multiply_also_within_one_body():
	var ai := watcher({surface_transmission = {glass = 1, veil = 0.8}})
	var thief := player()
	wall(Vector3(0, 0, -1), Vector3(4, 3, 0.1), &"glass")
	near(await factor(ai, thief, "exposure"), 1.0)
	var veil := wall(Vector3(0, 0, -2), Vector3(4, 3, 0.1), &"veil")
	near(await factor(ai, thief, "exposure"), 0.8)
	add_box(veil, Vector3(0, 1.5, -1), Vector3(4, 3, 0.1))
	near(await factor(ai, thief, "exposure"), 0.64)
	wall(Vector3(0, 0, -1), Vector3(4, 3, 0.1))
	equal(await blocker(ai, thief), APS.BLOCKER_OCCLUDED, "a wall flush with the glass")


func test_an_area_counts_only_when_listed():
	var ai := watcher({surface_transmission = {glass = 1}})
	var thief := player()
	_area(Vector3(0, 1, -3), Vector3(4, 4, 1)).add_to_group(&"smoke")
	near(await factor(ai, thief, "exposure"), 1.0)
	ai.profile.vision.surface_transmission[&"smoke"] = 0.6
	near(await factor(ai, thief, "exposure"), 0.6)


func test_thick_leaves_add_exposure_but_show_no_point():
	var ai := watcher({surface_transmission = {leaves = 0.4}})
	var thief := player()
	wall(Vector3(0, 0, -3), Vector3(4, 3, 1), &"leaves")
	equal(await blocker(ai, thief), APS.BLOCKER_TOO_LITTLE_SHOWS)
	ai.profile.vision.min_visible_points_standing = 0
	near(await factor(ai, thief, "exposure"), 0.4)


func test_the_edge_of_low_cover_grades_exposure_without_flicker():
	var ai := guard()
	var heard := SignalLog.new(ai)
	var thief := player()
	wall(Vector3(0, 0, -4.5), Vector3(4, 1.3, 0.2))
	near(await factor(ai, thief, "exposure"), (1 + 0.6 + 0.6) / 3.8)
	for bob in 30:
		await glide(thief, Vector3(0, -0.5 if bob % 2 else 0.5, 0), 0.2)
	equal(heard.story().slice(0, 2), ["suspect", "detect"])
	check(heard.story().size() <= 3 and heard.count("ai_state_changed") <= 3, str(heard.story()))
	equal(heard.count("ai_sight_lost"), 0)
