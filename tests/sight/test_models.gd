extends "res://tests/support/people.gd"
## Imported models, vehicles and props: what is seen of them, and which way they look.

const AHEAD := Vector3(0, 0, -10)


func _points_of(actor: Node3D) -> PackedVector3Array:
	return actor.get_node("APSTarget")._get_sample_points()


func test_a_rigged_player_is_wider_than_a_lamp_post():
	wall(Vector3(0, 0, -9.3), Vector3(0.15, 3, 0.15))
	var thief := player(AHEAD)
	model(thief)
	near(await factor(guard(), thief, "exposure"), 1.2 / 3.8)


func test_a_whole_head_over_a_wall_shows_at_any_scale():
	for size in [1.0, 0.5, 2.0]:
		wall(Vector3(0, 0, -9.4), Vector3(6, 1.59 * size, 0.2))
		var thief := figure(AHEAD, 1.8 * size)
		model(thief).scale *= size
		near(await factor(guard({eye_height_offset = 1.59 * size}), thief, "exposure"), 1 / 3.8)
		await clear_level()


func test_common_bone_names_are_followed():
	var rigs := [
		"mixamorig_Head,mixamorig_Spine2,mixamorig_Hips,mixamorig_LeftArm,mixamorig_RightArm",
		"DEF-spine.006,DEF-spine.003,DEF-spine,DEF-upper_arm.L,DEF-upper_arm.R",
		"J_Bip_C_Head,J_Bip_C_Chest,J_Bip_C_Hips,J_Bip_L_UpperArm,J_Bip_R_UpperArm",
		"Bip01 Head,Bip01 Spine2,Bip01 Pelvis,Bip01 L UpperArm,Bip01 R UpperArm",
	]
	for rig in rigs:
		var bones := {}
		for bone_name in rig.split(","):
			bones[bone_name] = Vector3(0, 1, 0.25)
		var thief := player(Vector3.ZERO)
		model(thief, bones)
		check(Array(_points_of(thief)).all(func(point): return point.z > 0.2), rig)


func test_a_model_in_an_inventory_viewport_is_not_the_player():
	var thief := player(Vector3(40, 0, -5))
	var viewport: SubViewport = configure(SubViewport.new(), {own_world_3d = true})
	thief.add_child(CanvasLayer.new(), true)
	thief.get_node("CanvasLayer").add_child(viewport)
	model(viewport)
	await check_noticed(guard({}, Vector3(40, 0, 0)), thief, 1.5, true)


func test_a_hidden_model_is_passed_over_as_models_are_swapped():
	var ai := guard()
	wall(Vector3(0, 0, -9.4), Vector3(6, 1.2, 0.2))
	var thief := figure(AHEAD, 1.0)
	var standing := model(thief)
	var crouching := model(thief)
	crouching.position.y = -0.8
	for shown in [crouching, standing, null]:
		standing.visible = shown == standing
		crouching.visible = shown == crouching
		equal(await reading(ai, thief) > 0.0, shown == standing)


func test_a_bone_that_pokes_through_a_door_is_not_seen():
	for lean in [0.4, 0.8]:
		var door := wall(Vector3(0, 0, -4), Vector3(8, 3, 0.05))
		var ai := guard()
		var thief := player(Vector3(0, 0, -4.33))
		model(thief, MANNEQUIN.merged({head = Vector3(0, 1.57, lean)}, true))
		await check_noticed(ai, thief, 3, false, lean)
		equal(ai.explain(thief).get_occluder(&"vision"), door)
		await clear_level()


func test_a_target_keeps_its_shapes_while_they_are_switched_off():
	for is_centred in [false, true]:
		for stance in [APS.STANCE_AUTO, APS.STANCE_CROUCHED]:
			for wait in [0.5, 0.0]:
				wall(Vector3(0, 0, -5), Vector3(6, 1.3, 0.3))
				var ai := guard()
				var thief := figure(Vector3(0, 0, -5.6), 1.0, is_centred)
				if wait > 0:
					await seconds(wait)
				thief.get_child(0).disabled = true
				thief.get_node("APSTarget").stance = stance
				await check_noticed(ai, thief, 2, false, [is_centred, stance, wait])
				await clear_level()


func test_a_clue_blocks_sight_and_is_seen_unless_it_is_a_character():
	for kind in ["RigidBody3D", "AnimatableBody3D", "CharacterBody3D"]:
		var ai := guard()
		var door := hull(kind, Vector3(0, 0, -3))
		add_box(door, Vector3(0, 1.2, 0), Vector3(2, 2.4, 0.1))
		mark(door, {place_tag = &"door"})
		await check_noticed(ai, figure(Vector3(0, 0, -6)), 3, kind == "CharacterBody3D", kind)
		check(ai.can_see(door), kind)
		await clear_level()


func test_a_guard_sees_out_of_the_car_that_it_rides_in():
	for kind in ["VehicleBody3D", "CharacterBody3D", "AnimatableBody3D"]:
		for is_target in [false, true]:
			var car := hull(kind)
			add_box(car, Vector3(0, 0.9, 0), Vector3(2, 1.8, 2))
			add_box(car, Vector3(0, 1, -1.5), Vector3(2, 2, 0.1))
			if is_target:
				mark(car, {team = &"guards"})
			var ai := guard({team = &"guards"}, Vector3.ZERO, car)
			await check_noticed(ai, figure(Vector3(0, 0, -8)), 2, true, [kind, is_target])
			await clear_level()


func test_a_ships_own_wall_hides_someone_who_is_aboard():
	var ship := hull("AnimatableBody3D")
	add_box(ship, Vector3(0, -0.5, 0), Vector3(10, 1, 30))
	add_box(ship, Vector3(0, 1.5, -4), Vector3(10, 3, 0.2))
	await check_noticed(guard({}, Vector3.ZERO, ship), figure(Vector3(0, 0, -8)), 2, false)


func test_a_socket_on_a_rig_faces_the_way_that_the_model_does():
	for yaw in [0, 90, 180]:
		for bone in [&"head", &""]:
			var ai := guard({eye_direction_mode = APS.EYE_SOCKET_ROTATION, eye_socket_name = bone})
			ai.eye_socket = model(ai.get_parent())
			ai.eye_socket.rotation_degrees.y = yaw
			near(gaze_of(ai), ai.eye_socket.basis.z)
			ai.eye_socket.look_at(Vector3.RIGHT * 10, Vector3.UP, true)
			await ticks(2)
			near(gaze_of(ai), Vector3.RIGHT)


func test_the_models_front_is_positive_z_for_the_node_and_for_a_socket_without_arms():
	var ai := guard({use_model_front = true})
	await check_noticed(ai, figure(Vector3(0, 0, 5)), 1.5, true)
	ai.eye_direction_mode = APS.EYE_SOCKET_ROTATION
	ai.eye_socket = place(Node3D.new(), Vector3.UP, ai.get_parent())
	near(gaze_of(ai), Vector3.BACK)
	configure(ai, {eye_socket = model(ai.get_parent(), {Head = Vector3.UP})})
	ai.eye_socket_name = &"Head"
	near(gaze_of(ai), Vector3.BACK)
	ai.use_model_front = false
	near(gaze_of(ai), Vector3.FORWARD)


func test_eyes_that_follow_movement_need_no_body_that_turns():
	for actor in [body(), place(Node3D.new())]:
		var ai: APSPerception = place(APSPerception.new(), Vector3(0, 1.6, 0), actor)
		ai.eye_direction_mode = APS.EYE_MOVEMENT
		await ticks(3)
		near(gaze_of(ai), Vector3.FORWARD)
		await glide(actor, Vector3(2, -1, 0), 0.5)
		await check_noticed(ai, figure(Vector3(8, 0, 0)), 2, true)
		near(gaze_of(ai), Vector3.RIGHT)
