extends "res://tests/2d/plane.gd"
## The senses other than vision, and the parts that a game drops in, in 2D.

const BEHIND := Vector2(-4 * M, 0)


class Heat:
	extends APSCustomSense

	func _evaluate_2d(perception, target):
		return perception.global_position.distance_to(target.global_position) / 256.0


func test_hearing_counts_a_thick_wall_of_tiles_once():
	var ai := with_sense_2d("hearing")
	var thief := player_2d(cell(9, 3))
	ai.get_parent().position = cell(0, 0)
	var loudness := func():
		await ticks(3)
		APS.emit_sound(thief, preset("sounds/gunshot"))
		await seconds(0.5)
		return ai.get_last_sound().loudness
	var open: float = await loudness.call()
	near(ai.get_last_sound().distance, cell(0, 0).distance_to(thief.position), 0.01)
	tile_map(["  ####", "  #####", "  ######", "  #####"]).physics_quadrant_size = 1
	near(await loudness.call() / open, exp(-ai.profile.hearing.wall_absorption))
	equal(ai.get_last_known_position(thief), thief.position)


func test_a_loose_door_muffles_a_sound_beside_it_but_a_crate_is_taken_for_its_source():
	var ai := with_sense_2d("hearing")
	var heard := []
	for depth in [8.0, 24.0]:
		var loose := wall_2d(Vector2(5 * M - depth / 2, 0), Vector2(depth, M), "RigidBody2D")
		loose.gravity_scale = 0.0
		await seconds(1.5)
		APS.emit_sound_at_location_2d(Vector2(5.2 * M, 0), preset("sounds/gunshot"))
		await seconds(0.5)
		heard.append(ai.get_last_sound().loudness)
		loose.free()
	check(heard[0] < 0.9 * heard[1], str(heard))


func test_smell_follows_the_wind_and_a_trail():
	var ai := with_sense_2d("smell", {max_range = 12.0})
	var thief := player_2d(BEHIND)
	var readings := []
	for toward in [Vector2.RIGHT, Vector2.LEFT]:
		APS.set_wind_state_2d(toward, 2 * M)
		readings.append(await factor(ai, thief, "wind", &"smell"))
	check(readings[0] > 1.5 * readings[1], str(readings))
	APS.reset_conditions()
	place(configure(APSTrail2D.new(), {spacing = 16.0}), Vector2.ZERO, thief)
	await glide_2d(thief, Vector2.UP * 6 * M, 4.0)
	var mark_at := ai.get_trail_point(thief)
	check(mark_at.x == BEHIND.x and mark_at.y < -M and mark_at.y > thief.position.y, str(mark_at))


func test_vibration_is_felt_of_a_runner_but_not_of_someone_on_a_moving_platform():
	var ai := with_sense_2d("vibration")
	var heard := SignalLog.new(ai)
	var lift := wall_2d(Vector2(0, 5 * M), Vector2(900, 8))
	lift.constant_linear_velocity = Vector2(3 * M, 0)
	var rider := player_2d(Vector2(-3 * M, 5 * M - 14))
	rider.motion_mode = CharacterBody2D.MOTION_MODE_GROUNDED
	for tick in 120:
		await get_tree().physics_frame
		rider.velocity = Vector2.DOWN * M
		rider.move_and_slide()
	check(rider.position.x > 2 * M and ai.explain(rider).get_reading(&"vibration") == 0.0)
	await glide_2d(player_2d(BEHIND), Vector2.UP * 3 * M, 0.7)
	check(heard.last("ai_sense_vibration").location.x == BEHIND.x)
	APS.report_vibration_event_2d(Vector2(M, M), 1.0)
	await seconds(0.5)
	equal(ai.get_place_beliefs()[0].position, Vector2(M, M))


func test_echolocation_ignores_darkness_and_walls_but_not_distance():
	APS.ambient_light = 0.0
	var ai := with_sense_2d("echolocation")
	var thief := player_2d()
	wall_2d()
	near(await reading(ai, thief, &"echolocation"), pow(1.0 - 5.0 / 15.0, 2), 0.03)
	thief.position.x = 16 * M
	near(await reading(ai, thief, &"echolocation"), 0.0)


func test_touch_feels_a_character_a_thrown_body_and_a_grab():
	var ai := with_sense_2d("touch", {auto_wire_overlap_as_grab = true})
	var heard := SignalLog.new(ai)
	var thief := player_2d(Vector2(-2 * M, 0))
	await ticks(2)
	for tick in 50:
		await get_tree().physics_frame
		thief.velocity = Vector2.RIGHT * 3 * M
		thief.move_and_slide()
	equal([heard.count("ai_feel"), heard.last("ai_feel").instigator], [1, thief])
	thief.position = BEHIND * 3
	var can := disc(Vector2(0, -3 * M), self, "RigidBody2D")
	configure(can, {gravity_scale = 0.0, linear_velocity = Vector2.DOWN * 8 * M})
	can.set_meta(&"aps_instigator", thief)
	await seconds(1)
	equal([heard.count("ai_feel"), heard.last("ai_feel").instigator], [2, thief])
	near(heard.last("ai_feel").strength, 0.8, 0.05, "1 kg at 8 m a second:")
	can.free()
	disc(-thief.position, thief, "Area2D")
	await seconds(0.5)
	equal(heard.last("ai_feel").contact_type, APS.CONTACT_GRAB)


func test_damage_pain_and_a_custom_sense():
	var heat: Heat = configure(Heat.new(), {sense_name = &"heat"})
	var senses := {damage = sense("damage"), pain = sense("pain"), vision = sense("vision")}
	var ai := guard_2d({profile = profile(senses.merged({custom_senses = [heat]}))})
	equal(ai._get_warnings(), PackedStringArray())
	var heard := SignalLog.new(ai)
	var thief := player_2d(Vector2(4 * M, 0))
	near(await reading(ai, thief, &"heat"), 0.5)
	ai.report_pain(preset("pains/flashbang"), 9.0)
	await seconds(0.4)
	check(not ai.can_see(thief))
	var sniper := player_2d(Vector2(-30 * M, 7))
	ai.report_damage(sniper, 60, &"shot", Vector2(3, 4))
	await seconds(0.3)
	equal(heard.last("ai_damaged").hit_location, Vector2(3, 4))
	equal(ai.get_last_known_position(sniper), sniper.position)


func test_a_squad_a_blackboard_and_bare_targets():
	var ais := [guard_2d({team = &"red"}), guard_2d({team = &"red"}, Vector2(-30 * M, 0))]
	var squad: APSSquad = configure(APSSquad.new(), {team = &"red", search = APSSearch2D.new()})
	var board: APSBlackboard = configure(APSBlackboard.new(), {blackboard = {}})
	[squad, squad.search].map(add_child)
	ais[1].add_child(board)
	equal(board.blackboard[&"aps_last_known"], Vector2.ZERO)
	var thieves := [disc(Vector2(5 * M, 0)), disc(Vector2(15 * M, 40))]
	thieves[0].add_to_group(&"aps_targets")
	APS.register_target(thieves[1])
	await seconds(4)
	equal(ais[1].get_known_targets(), thieves)
	equal(board.blackboard[&"aps_last_known"], board.blackboard[&"aps_target"].position)
	await one_error(["search", "APSSearch"], squad.set_search.bind(ais[0]))
	await one_error(["perception", "APSPerception2D"], board.set.bind(&"perception", squad))


func test_a_door_blocks_sight_where_it_is_in_a_world_that_shifts_far_on_every_frame():
	var level: Node2D = place(Node2D.new(), Vector2.ZERO)
	var ai := guard_2d({}, Vector2.ZERO, level)
	var thief := player_2d(Vector2(5 * M, 0), {}, level)
	var door := wall_2d(Vector2(3 * M, 0), Vector2(8, 4 * M), "AnimatableBody2D")
	door.sync_to_physics = false
	door.reparent(level)
	var race := func():
		for lap in 120:
			await get_tree().process_frame
			level.position.y += 10 * M
			APS.shift_origin_2d(Vector2(0, 10 * M))
	await race.call()
	equal(ai.get_confidence(thief), 0.0)
	door.position.y = 10 * M
	await race.call()
	equal(ai.get_state(thief), APS.STATE_TRACKED)


func test_everything_is_saved_and_follows_a_shift_of_the_origin():
	var ai := guard_2d()
	var thief := player_2d()
	await until_state(ai, thief, APS.STATE_TRACKED)
	var spot := APS.make_place_subject_2d(Vector2(100, 200), &"Door")
	ai.remember(spot, &"open", 1.0, Vector2(8, 16))
	APS.emit_sound_at_location_2d(BEHIND, preset("sounds/gunshot"))
	var save := APS.save_state()
	await clear_level()
	ai = guard_2d()
	thief = player_2d(BEHIND * 9)
	var bystander := guard()
	equal(APS.load_state(save), OK)
	equal(
		[ai.get_state(thief), ai.get_last_known_position(thief)],
		[APS.STATE_TRACKED, Vector2(5 * M, 0)]
	)
	equal(ai.recall_tag(spot, &"open").place, Vector2(8, 16))
	await seconds(0.3)
	equal(ai.get_last_sound().location, BEHIND)
	check(bystander.get_last_sound() == null, "a 3D guard hears no 2D sound")
	APS.shift_origin_2d(Vector2(64, 32))
	equal(ai.get_last_known_position(thief), Vector2(5 * M + 64, 32))
