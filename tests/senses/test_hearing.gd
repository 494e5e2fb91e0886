extends "res://tests/support/stage.gd"
## Hearing, and beliefs about places.


func _sound(settings := {}) -> APSSoundType:
	return configure(APSSoundType.new(), settings)


## The loudness at which a plain sound from this point is heard.
func _loudness(heard: SignalLog, at: Vector3):
	heard.clear()
	APS.emit_sound_at_location(at, _sound({max_range = 20}))
	await seconds(0.3)
	return heard.last("ai_hear").get("loudness")


func test_a_noise_leaves_the_belief_where_it_was_made():
	var ai := guard()
	var heard := SignalLog.new(ai)
	var thief := player(Vector3(0, 0, 3))
	APS.emit_sound(thief, preset("sounds/footstep"))
	await glide(thief, Vector3(3, 0, 0), 1)
	equal(heard.count("ai_hear"), 1)
	equal(heard.last("ai_hear").source, thief)
	equal(heard.last("ai_hear").sound_name, &"Footstep")
	near(heard.last("ai_hear").loudness, 1 - (9 + EYE_HEIGHT ** 2) / 64)
	equal(heard.last("ai_suspect").sense, &"hearing")
	await until_state(ai, thief, APS.STATE_LOST)
	equal(heard.last("ai_lost").last_known, Vector3(0, 0, 3))
	equal(ai.get_loss_reason(thief), APS.LOSS_SOUND_FADED)


func test_footsteps_make_it_look_and_a_shot_gives_you_away():
	var ai := guard()
	var stranger := body(Vector3(0, 0, 2))
	for step in 10:
		APS.emit_sound(stranger, preset("sounds/footstep"))
		await seconds(0.4)
	equal(ai.get_state(stranger), APS.STATE_SUSPECTED)
	near(ai.get_confidence(stranger), 0.3)
	APS.emit_sound(stranger, preset("sounds/gunshot"))
	await until_state(ai, stranger, APS.STATE_DETECTED, 0.25)


func test_a_sound_from_part_of_a_pawn_is_the_pawns():
	var heard := SignalLog.new(guard())
	var thief := player(Vector3(0, 0, 5))
	APS.emit_sound(place(Marker3D.new(), Vector3(0.3, 1.4, 0), thief), _sound())
	await seconds(0.3)
	equal(heard.last("ai_hear").source, thief)
	equal(heard.last("ai_hear").location, thief.position)


func test_a_thrown_can_is_only_a_place_and_neither_it_nor_the_floor_is_a_wall():
	ground()
	var ai := guard()
	var heard := SignalLog.new(ai)
	player(Vector3(1, 0, 9))
	for at in [Vector3(0, 0.1, 9), Vector3(0, -0.03, 9), Vector3(0, 0, 9)]:
		var can := ball(at + Vector3.UP * 0.05)
		can.freeze = true
		await ticks(2)
		APS.emit_sound_at_location(at, preset("sounds/thrown_object"))
		await seconds(0.25)
		near(heard.last("ai_hear").loudness, 1.4 * (1 - at.distance_squared_to(ahead(0)) / 324))
		can.free()
	equal(heard.last("ai_hear").source, null)
	equal(heard.story(), [])
	equal(ai.get_awareness_level(), APS.AWARENESS_UNAWARE)
	equal(ai.get_attention_target(), null)
	equal(ai.get_place_beliefs().size(), 1)
	var spot := ai.get_place_beliefs()[0]
	equal([spot.target, spot.tag, spot.position], [null, &"ThrownObject", Vector3(0, 0, 9)])
	equal(heard.last("ai_place_changed").state, APS.STATE_SUSPECTED)


func test_each_wall_muffles_also_when_one_body_or_csg_tree_holds_them_all():
	var heard := SignalLog.new(guard())
	var solid := wall(Vector3(0, 0, -2))
	player(Vector3(0, 0, -1), {team = &"bystanders", visibility_multiplier = 0})
	near(await _loudness(heard, ahead(10)), 0.75 * exp(-0.4))
	for z in [-0.25, -2, -4]:
		add_box(solid, Vector3(0, 1.5, z), Vector3(4, 3, 0.2))
	await ticks(1)
	near(await _loudness(heard, ahead(10)), 0.75 * exp(-1.2), 0.005, "one body")
	solid.free()
	var tree: Node3D = place(configure(CSGCombiner3D.new(), {use_collision = true}))
	for z in [-2, -4, -6]:
		place(configure(CSGBox3D.new(), {size = Vector3(4, 4, 0.8)}), Vector3(0.3, 1, z), tree)
	await ticks(3)
	near(await _loudness(heard, ahead(10)), 0.75 * exp(-1.2), 0.005, "CSG")


func test_a_sound_outlives_a_maker_freed_in_the_same_frame():
	var ai := guard()
	var heard := SignalLog.new(ai)
	var rocket := ball(ahead(5))
	APS.emit_sound(rocket, preset("sounds/gunshot"))
	rocket.free()
	await seconds(0.3)
	equal([heard.last("ai_hear").source, heard.last("ai_hear").location], [null, ahead(5)])
	equal(ai.get_place_beliefs()[0].state, APS.STATE_DETECTED)


func test_filters():
	var ai := with_sense("hearing", {min_alert_level = APS.ALERT_NORMAL})
	ai.team = &"guards"
	var heard := SignalLog.new(ai)
	var thief := player()
	APS.emit_sound(thief, _sound({category = APS.SOUND_FRIENDLY}))
	APS.emit_sound(thief, _sound({alert_level = APS.ALERT_WHISPER}))
	APS.emit_sound(player(Vector3(2, 0, 0), {team = &"guards"}), _sound())
	APS.emit_sound(ai.get_parent(), _sound())
	await seconds(0.3)
	equal(heard.entries, [])
	ai.profile.hearing.accepted_categories = 1 << APS.SOUND_FRIENDLY
	APS.emit_sound(thief, _sound({category = APS.SOUND_FRIENDLY}))
	await seconds(0.3)
	equal(heard.count("ai_hear"), 1)


func test_a_guard_moved_in_the_same_frame_hears_from_where_it_is():
	var ai := guard({}, Vector3(100, 0, 0))
	var heard := SignalLog.new(ai)
	await seconds(0.5)
	ai.get_parent().position = Vector3.ZERO
	near(await _loudness(heard, ahead(10)), 0.75)


func test_a_sound_at_a_location_reaches_every_world_and_one_from_a_node_only_its_own():
	var view: SubViewport = configure(SubViewport.new(), {own_world_3d = true})
	add_child(view)
	var heard := SignalLog.new(guard({}, Vector3.ZERO, view))
	APS.emit_sound(body(Vector3(0, 0, 3)), _sound())
	await seconds(0.3)
	equal(heard.count("ai_hear"), 0)
	near(await _loudness(heard, ahead(10)), 0.75)


func test_a_detect_handler_may_make_a_noise():
	var ai := guard({team = &"guards"})
	var heard := SignalLog.new(guard({}, Vector3(0, 0, 30)))
	var shout := _sound({max_range = 50})
	ai.ai_detect.connect(func(_target, _threat, _sense): APS.emit_sound(ai.get_parent(), shout))
	player()
	await seconds(3)
	equal(heard.count("ai_hear"), 1)


func test_of_ten_thousand_sounds_the_loudest_are_kept():
	var heard := SignalLog.new(guard())
	var quiet := _sound({base_loudness = 0.1})
	for index in 10000:
		var kind := _sound({sound_name = &"Bang"}) if index % 2500 == 7 else quiet
		APS.emit_sound_at_location(bearing(5, index), kind)
	await seconds(0.3)
	equal(heard.count("ai_hear"), 32)
	equal(heard.of("ai_hear").filter(func(entry): return entry.sound_name == &"Bang").size(), 4)


func test_reports_of_a_place_merge_within_two_metres_and_by_tag():
	var ai := guard()
	ai.report_place(Vector3(5, 0, 0), &"Door", 0.2)
	ai.report_place(Vector3(6.9, 0, 0), &"Door", 0.5)
	ai.report_place(Vector3(5, 0, 0), &"Window", 0.2)
	ai.report_place(Vector3(10, 0, 0), &"Door", 0.2)
	await seconds(0.1)
	equal(ai.get_place_beliefs().size(), 3)
	equal(ai.get_place_beliefs()[0].state, APS.STATE_DETECTED)
	ai.forget_place(Vector3(6, 0, 0), &"Door")
	equal(ai.get_place_beliefs().map(func(spot): return spot.position.x), [5.0, 10.0])


func test_a_body_is_seen_as_a_place_even_by_its_own_team():
	var ai := guard({team = &"guards"})
	var heard := SignalLog.new(ai)
	var corpse := player(Vector3(0, 0, -5), {team = &"guards", place_tag = &"Body"})
	await seconds(2)
	check(ai.can_see(corpse))
	equal([heard.story(), ai.get_known_targets(), ai.get_visible_targets()], [[], [], []])
	var found := heard.last("ai_place_changed")
	equal([found.location, found.tag, found.state], [corpse.position, &"Body", APS.STATE_TRACKED])


func test_bad_sounds():
	var thief := player()
	await one_error(["emit_sound", "sound_type is null"], APS.emit_sound.bind(thief, null))
	await one_error(["emit_sound", "APSSoundType"], APS.emit_sound.bind(thief, APSPainType.new()))
	await one_error(["emit_sound", "source is null"], APS.emit_sound.bind(null, _sound()))
	var nowhere := APS.emit_sound_at_location.bind(Vector3.INF, _sound())
	await one_error(["emit_sound_at_location", "finite"], nowhere)


func test_a_sound_type_that_is_edited_between_two_sounds_gives_each_its_own_settings():
	var heard := SignalLog.new(guard())
	var thief := player(Vector3(0, 0, 3))
	var sound := _sound()
	for title in [&"First", &"Second"]:
		sound.sound_name = title
		APS.emit_sound(thief, sound)
	await seconds(0.5)
	equal(heard.of("ai_hear").map(func(it): return it.sound_name), [&"First", &"Second"])
