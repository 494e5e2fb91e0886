extends "res://tests/support/stage.gd"
## Smell, vibration and echolocation, and the presets that use them.


func _scent(heard: SignalLog) -> float:
	await seconds(0.3)
	return heard.last("ai_smell").get("intensity")


func test_scent_is_twenty_times_stronger_downwind_than_upwind():
	var heard := SignalLog.new(with_sense("smell", {accumulation_rate = 0}))
	var thief := player(Vector3(0, 0, -3))
	thief.add_to_group(&"Scent.Human")
	APS.set_wind_state(Vector3.BACK, 2)
	var downwind := await _scent(heard)
	APS.set_wind_state(Vector3.FORWARD, 2)
	near(downwind / await _scent(heard), 20.0)
	equal(heard.last("ai_smell").target, thief)
	equal(heard.last("ai_smell").scent_tag, &"Scent.Human")


func test_scent_by_walls_roof_and_a_volumes_wind():
	var heard := SignalLog.new(with_sense("smell", {accumulation_rate = 0}))
	player(level_with_eyes(3))
	near(await _scent(heard), 0.625)
	var zone := volume(Vector3.ZERO, {radius = 2, override_wind = true, wind_speed = 8})
	zone.rotation_degrees.y = 180
	near(await _scent(heard), 0.625 * 2 * 0.25)
	APS.indoors = true
	near(await _scent(heard), 0.625 * 1.2)
	wall(Vector3(0, 0, -1.5))
	near(await _scent(heard), 0.625 * 1.2 * exp(-0.25))


func test_a_scent_lingers_where_it_was_and_is_then_lost():
	var ai := with_sense("smell")
	var heard := SignalLog.new(ai)
	var thief := player(Vector3(0, 0, 2))
	await seconds(3)
	thief.position.z = 50
	await seconds(2)
	equal(heard.last("ai_smell").location, Vector3(0, 0, 2))
	await until(func(): return heard.count("ai_lost") == 1, 60)
	equal(heard.last("ai_lost").last_known, Vector3(0, 0, 2))
	equal(ai.get_loss_reason(thief), APS.LOSS_SCENT_LOST)


func test_vibration_at_a_walk_is_a_quarter_of_that_at_a_sprint():
	var heard := SignalLog.new(with_sense("vibration", {interval = 0}))
	wall(Vector3(0, 0, -2))
	var thief := player()
	for speed in [1.5, 6.0]:
		thief.position = level_with_eyes(4) - Vector3(speed * 0.5, 0, 0)
		await glide(thief, Vector3(speed, 0, 0), 0.5)
		near(heard.last("ai_sense_vibration").strength, 0.5 * speed / 6)
	equal(heard.last("ai_sense_vibration").source, thief)


func test_the_surface_is_the_targets_group_or_else_the_floors():
	var heard := SignalLog.new(with_sense("vibration"))
	ground(&"Surface.Metal")
	var thief := player(Vector3(0, 0, -3))
	await glide(thief, Vector3(3, 0, 0), 0.4)
	equal(heard.last("ai_sense_vibration").surface, &"Surface.Metal")
	thief.add_to_group(&"Surface.Water")
	await glide(thief, Vector3(-3, 0, 0), 0.4)
	equal(heard.last("ai_sense_vibration").surface, &"Surface.Water")


func test_a_targets_own_feet_and_hitboxes_are_not_its_floor():
	var heard := SignalLog.new(with_sense("vibration"))
	ground(&"Surface.Metal")
	var thief := player(Vector3(0, 0, -3))
	thief.get_child(0).position.y = 1.5
	var sole := Vector3(0.4, 0.1, 0.4)
	add_box(thief, Vector3(0, 0.1, 0), sole)
	var hitbox := StaticBody3D.new()
	add_box(hitbox, Vector3(0, 0.3, 0), sole)
	thief.add_child(hitbox)
	await glide(thief, Vector3(3, 0, 0), 0.6)
	var surfaces := heard.of("ai_sense_vibration").map(func(entry): return entry.surface)
	check(
		surfaces.size() > 1 and surfaces.count(&"Surface.Metal") == surfaces.size(), str(surfaces)
	)


func test_a_respawn_is_no_vibration():
	var heard := SignalLog.new(with_sense("vibration", {interval = 0}))
	var thief := player(Vector3(0, 0, 33))
	await seconds(0.5)
	thief.position.z = 3
	await seconds(0.5)
	equal(heard.entries, [])


func test_events_and_explosions_are_felt_as_places():
	var ai := with_sense("vibration")
	var heard := SignalLog.new(ai)
	var bomber := body(ahead(6))
	APS.report_vibration_event(ahead(4), 0.8, &"Surface.Ground")
	APS.emit_sound(bomber, preset("sounds/explosion"))
	APS.emit_sound_at_location(ahead(-6), preset("sounds/explosion"))
	APS.emit_sound_at_location(ahead(1), preset("sounds/gunshot"))
	await seconds(0.25)
	var felt := heard.of("ai_sense_vibration")
	equal(felt.map(func(entry): return entry.source), [null, null, null])
	equal(felt[0].surface, &"Surface.Ground")
	near(felt[0].strength, 0.4)
	near(felt[1].strength, 5.0 / 3 * 0.25)
	near(felt[2].strength, 5.0 / 3 * 0.25)
	equal(heard.last("ai_place_changed").tag, &"Vibration")
	equal(heard.story(), [])


func test_echo_is_a_quarter_at_half_range_in_the_dark_and_through_walls():
	var ai := with_sense("echolocation")
	var heard := SignalLog.new(ai)
	APS.ambient_light = 0
	wall(Vector3(0, 0, 3))
	var thief := player(level_with_eyes(-7.5))
	await until_state(ai, thief, APS.STATE_SUSPECTED)
	near(heard.last("ai_see").confidence, 0.25)
	near(heard.last("ai_see").distance, 7.5)
	equal(heard.last("ai_suspect").sense, &"echolocation")
	check(ai.can_see(thief))
	ai.profile.echolocation.directional = true
	await until(func(): return heard.count("ai_lost") == 1)
	equal(ai.get_loss_reason(thief), APS.LOSS_OUT_OF_RANGE)


func test_a_guard_a_dog_and_a_blind_creature_differ_only_by_profile():
	APS.ambient_light = 0
	var thief := player(Vector3(0, 0, 5))
	var senses := []
	for kind in ["stealth_guard", "guard_dog", "blind_creature"]:
		var ai := guard({profile = preset(kind)})
		var heard := SignalLog.new(ai)
		await seconds(2)
		senses.append(heard.last("ai_detect").get("sense"))
		equal(ai.get_known_targets(), [] if kind == "stealth_guard" else [thief])
	equal(senses, [null, &"smell", &"echolocation"])


func test_each_preset_has_its_senses_and_weights():
	var expected := {
		stealth_guard = {vision = 1.0, hearing = 1.0, touch = 1.0, damage = 1.0},
		guard_dog = {vision = 0.6, hearing = 1.2, smell = 1.5, damage = 1.0},
		zombie = {vision = 0.4, hearing = 1.4, vibration = 1.3, touch = 1.0, damage = 1.0},
		blind_creature = {hearing = 1.0, vibration = 1.0, echolocation = 1.2, damage = 1.0},
		turret = {vision = 1.0, damage = 1.0},
		soldier = {vision = 1.0, hearing = 1.0, damage = 1.0, pain = null},
	}
	for kind in expected:
		var made := preset(kind)
		var weights := {}
		for slot in "vision hearing smell vibration echolocation touch damage pain".split(" "):
			if made.get(slot):
				weights[StringName(slot)] = made.get(slot).get("weight")
		equal(weights, expected[kind], kind)
		check(made.vision == null or made.vision.use_scene_lights)
	equal(preset("guard_dog").smell.max_range, 12.0)


func test_no_profile_plays_exactly_as_the_stealth_guard_preset():
	var stories := []
	for kind in [null, preset("stealth_guard")]:
		var ai := guard({profile = kind})
		var heard := SignalLog.new(ai)
		var thief := player()
		await seconds(2)
		thief.position.z = 3
		APS.emit_sound(thief, preset("sounds/footstep"))
		ai.report_touch_contact(thief, APS.CONTACT_BUMP, 0.5)
		await until_state(ai, thief, APS.STATE_EXPIRED, 60)
		stories.append(heard.entries.map(func(entry): return [entry.signal, entry.time]))
		ai.get_parent().free()
		thief.free()
	equal(stories[0], stories[1])


func test_the_sound_presets():
	var expected := {
		crouched_step = [0.3, 3.0, APS.ALERT_WHISPER],
		footstep = [1.0, 8.0, APS.ALERT_NORMAL],
		thrown_object = [1.4, 18.0, APS.ALERT_NORMAL],
		sprint = [1.8, 16.0, APS.ALERT_LOUD],
		gunshot = [3.0, 40.0, APS.ALERT_LOUD],
		explosion = [5.0, 100.0, APS.ALERT_EXPLOSIVE],
	}
	for kind in expected:
		var sound := preset("sounds/" + kind)
		equal([sound.base_loudness, sound.max_range, sound.alert_level], expected[kind], kind)
