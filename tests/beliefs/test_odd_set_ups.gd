extends "res://tests/support/stage.gd"
## Scenes that are not built as the manual builds them, and still work.


func test_a_guard_with_no_shape_sees_from_the_floor():
	ground()
	var ai: APSPerception = place(APSPerception.new(), Vector3.ZERO, place(Node3D.new()))
	await until_state(ai, player(), APS.STATE_DETECTED)
	near(ai.get_eye_view_point().origin, Vector3.ZERO)


func test_an_animated_character_is_a_pawn():
	var thief := player()
	var npc: Node3D = place(AnimatableBody3D.new(), Vector3(0, 0, -1))
	add_shape(npc, CapsuleShape3D.new(), Vector3(0, 1.1, 0))
	var eyes: APSPerception = place(APSPerception.new(), Vector3.ZERO, npc)
	near(eyes.get_eye_view_point().origin.y, 1.9)
	near(await factor(guard(), thief, "exposure"), 1.0)


func test_nodes_straight_under_a_level_are_their_own_actors():
	ground()
	var camera: APSPerception = place(APSPerception.new(), ahead(0))
	var marks := [-1, 1].map(func(x): return place(APSTarget.new(), Vector3(x, 0, -5)))
	await seconds(0.5)
	equal(camera.get_visible_targets(), marks)


func test_nodes_under_a_plain_node_move_with_their_actor():
	var holders := [Node.new(), Node.new()]
	var ai: APSPerception = place(APSPerception.new(), Vector3.ZERO, holders[0])
	mark(holders[1], {visibility_samples = [sample(ahead(0))]})
	body(Vector3(50, 0, 0)).add_child(holders[0])
	var thief := body(Vector3(50, 0, -10))
	thief.add_child(holders[1])
	near(await reading(ai, thief), 0.75)


func test_a_weapons_skeleton_is_passed_over_and_a_model_may_be_the_socket():
	var ai := guard({eye_socket_name = &"Head"})
	var model: Node3D = place(Node3D.new(), Vector3.ZERO, ai.get_parent())
	for bones in [["Trigger"], ["Hips", "Head"]]:
		var skeleton: Skeleton3D = place(Skeleton3D.new(), Vector3.ZERO, model)
		for bone in bones:
			skeleton.set_bone_pose_position(skeleton.add_bone(bone), Vector3.UP)
	ai.eye_socket = model
	near(ai.get_eye_view_point().origin, Vector3.UP)


func test_a_report_of_someone_who_has_left_the_game_is_dropped():
	var ai := guard()
	var heard := SignalLog.new(ai)
	var pooled := Node3D.new()
	for absent in [player(Vector3(0, 0, 5), {enabled = false}), pooled]:
		ai.report_target(absent, 1, Vector3.ONE)
	await seconds(0.5)
	equal(heard.entries, [])
	pooled.free()


func test_signals_wait_for_a_guard_that_a_handler_took_out_or_switched_off():
	var thief := player(Vector3(0, 0, 5))
	var detours := [
		[func(ai): remove_child(ai.get_parent()), func(ai): add_child(ai.get_parent())],
		[func(ai): ai.enabled = false, func(ai): ai.enabled = true],
	]
	for detour in detours:
		var ai := guard()
		var heard := SignalLog.new(ai)
		ai.ai_suspect.connect(func(_target, _at, _sense): detour[0].call(ai))
		ai.set_target_confidence(thief, 0.5)
		await seconds(0.3)
		equal(heard.story(), ["suspect"])
		detour[1].call(ai)
		await seconds(0.3)
		equal(heard.story(), ["suspect", "detect"])


func test_a_sleeping_guard_does_not_lose_someone_who_left_and_came_back():
	var ai := guard()
	var thief := player()
	await until_state(ai, thief, APS.STATE_TRACKED)
	var heard := SignalLog.new(ai)
	ai.enabled = false
	for enabled in [false, true]:
		thief.get_node("APSTarget").enabled = enabled
		await seconds(0.5)
	ai.enabled = true
	await seconds(1)
	equal(heard.story(), [])


func test_tip_offs_after_a_loss_do_not_flap():
	var ai := guard()
	var thief := player()
	await until_state(ai, thief, APS.STATE_TRACKED)
	wall()
	await until_state(ai, thief, APS.STATE_LOST)
	var heard := SignalLog.new(ai)
	for call_in in 4:
		ai.set_target_confidence(thief, 0.4)
		await seconds(0.5)
	equal([heard.count("ai_detect"), heard.count("ai_lost")], [1, 0])


func test_a_target_that_moves_only_on_some_ticks_has_its_true_speed():
	Engine.physics_ticks_per_second = 120
	var ai := watcher({max_range = 100})
	var thief := player(Vector3(-5, 0, -30))
	for frame in 20:
		thief.position.x += 0.5
		await ticks(4)
	near(ai.get_belief_data(thief).velocity, Vector3(15, 0, 0), 0.1)


func test_a_mask_may_be_written_as_all_but_one_layer():
	wall().collision_layer = 2
	equal(await blocker(watcher({occlusion_mask = ~2}), player()), APS.BLOCKER_NONE)


func test_mistakes_with_profiles_are_named():
	var ai := guard({profile = APSProfile.new()})
	check("has no senses" in str(ai.explain(player())))
	var words := ["APSPerception.profile", "APSProfile", "APSSoundType"]
	await one_error(words, ai.set.bind("profile", APSSoundType.new()))
