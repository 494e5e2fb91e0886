extends "res://tests/support/stage.gd"
## Damage, pain and health.


class Soldier:
	extends CharacterBody3D

	signal damaged(amount, by)
	signal shot(by, kind, amount)

	var health := 100.0
	var max_health := 100.0


class Robot:
	extends CharacterBody3D

	var charge = 1.0

	func get_aps_health():
		return charge


func _mount(actor: Node3D, senses: Array) -> APSPerception:
	var made := APSProfile.new()
	for slot in senses:
		made.set(slot, sense(slot))
	return place(configure(APSPerception.new(), {profile = made}), ahead(0), place(actor))


func test_two_hits_of_twenty_five_suspect_and_then_detect_a_sniper_who_has_moved():
	var ai := with_sense("damage")
	var heard := SignalLog.new(ai)
	var sniper := player(Vector3(0, 0, 200))
	var states := []
	ai.ai_damaged.connect(func(by, _amount, _type, _at): states.append(ai.get_state(by)))
	for shot in 2:
		ai.report_damage(sniper, 25, &"Bullet", Vector3.UP)
		var stood := sniper.position
		await glide(sniper, Vector3(3, 0, 0), 1)
		equal(ai.get_last_known_position(sniper), stood)
	equal(states, [APS.STATE_SUSPECTED, APS.STATE_DETECTED])
	var hit := heard.last("ai_damaged")
	equal([hit.amount, hit.damage_type, hit.hit_location], [25.0, &"Bullet", Vector3.UP])
	equal(heard.last("ai_detect").sense, &"damage")


func test_a_hit_is_announced_without_the_sense_and_with_no_one_to_blame():
	var thief := player(Vector3(0, 0, 9))
	var numb := watcher()
	var tender := with_sense("damage", {}, Vector3(3, 0, 0))
	var logs := [SignalLog.new(numb), SignalLog.new(tender)]
	numb.report_damage(thief, 100)
	tender.report_damage(null, 100)
	tender.report_damage(tender.get_parent(), 100)
	await seconds(0.3)
	equal(logs.map(func(heard): return heard.entries.size()), [1, 2])
	equal(logs[1].last("ai_damaged").hit_location, Vector3(3, 0, 0))


func test_it_wires_itself_to_the_actors_signal():
	var soldier := Soldier.new()
	var ai := _mount(soldier, ["damage"])
	var heard := SignalLog.new(ai)
	var thief := player()
	soldier.damaged.emit(30, thief)
	await until_state(ai, thief, APS.STATE_SUSPECTED, 0.2)
	ai.profile.damage.damage_signal = &"shot"
	await ticks(1)
	soldier.damaged.emit(50, thief)
	soldier.shot.emit(thief, "arrow", 10.0)
	await ticks(1)
	equal(heard.of("ai_damaged").map(func(hit): return hit.amount), [30.0, 10.0])
	near(ai.get_confidence(thief), 0.4)
	await one_error(["shot", "number"], func(): soldier.shot.emit(thief, "arrow", null))
	ai.free()
	equal(soldier.shot.get_connections(), [])


func test_a_projectile_freed_in_the_same_frame_is_still_felt():
	var ai := with_sense("damage")
	var heard := SignalLog.new(ai)
	var archer := player()
	for owner_of_arrow in [null, archer]:
		var arrow := ball(ahead(1))
		arrow.set_meta(&"aps_instigator", owner_of_arrow)
		ai.report_damage(arrow, 50)
		arrow.free()
		await seconds(0.3)
		equal(heard.last("ai_damaged").instigator, owner_of_arrow)
	equal(heard.story(), ["suspect", "detect"])
	equal(ai.get_known_targets(), [archer])


func test_a_handler_that_answers_a_hit_with_a_hit_does_not_hang():
	var ai := with_sense("damage")
	var heard := SignalLog.new(ai)
	await seconds(0.2)
	ai.ai_damaged.connect(func(_by, _amount, _type, _at): ai.report_damage(null, 1))
	ai.report_damage(null, 1)
	await ticks(10)
	equal(heard.count("ai_damaged"), 10)


func test_a_flashbang_blinds_and_wears_off():
	var ai := _mount(Soldier.new(), ["vision", "pain"])
	var heard := SignalLog.new(ai)
	var thief := player(bearing(10, 0))
	await until_state(ai, thief, APS.STATE_TRACKED)
	var flashbang := preset("pains/flashbang")
	ai.report_pain(flashbang, 5)
	await until_state(ai, thief, APS.STATE_LOST, 1)
	equal(heard.last("ai_pain_reported").pain, flashbang)
	equal(heard.last("ai_pain_reported").level, 1.5)
	equal(ai.get_loss_reason(thief), APS.LOSS_SENSOR_DROPOUT)
	equal(ai.explain(thief).get_blocker(&"vision"), APS.BLOCKER_DULLED)
	await until_state(ai, thief, APS.STATE_DETECTED)
	check(ai.get_pain_level(flashbang) > 0)
	ai.clear_pain(flashbang)
	near(await reading(ai, thief), 0.75)


func test_pains_multiply_and_each_preset_dulls_something():
	var ai := _mount(Soldier.new(), ["vision", "pain"])
	var thief := player(bearing(10, 0))
	for count in 2:
		var settings := {sense_effects = {vision = 0.8}, decay_rate = 0, amount_override = 0.5}
		ai.report_pain(configure(APSPainType.new(), settings))
	near(await reading(ai, thief), 0.75 * 0.6 * 0.6)
	ai.clear_all_pain()
	near(await reading(ai, thief), 0.75)
	for kind in ["flashbang", "burning", "bleeding", "deafened", "smoke"]:
		ai.report_pain(preset("pains/" + kind), 0.5)
		equal(ai.get_pain_level(preset("pains/" + kind)), 0.5)
		for dulled in preset("pains/" + kind).sense_effects:
			check(dulled in ai.profile, dulled)
	await one_error(["report_pain", "pain is null"], ai.report_pain.bind(null, 1))
	await one_error(["report_pain", "amount"], ai.report_pain.bind(APSPainType.new(), NAN))


func test_health_dulls_the_senses():
	var thief := player(bearing(10, 0))
	var soldier := Soldier.new()
	soldier.health = 40
	var hurt := _mount(soldier, ["vision", "pain"])
	near(await reading(hurt, thief), 0.45, 0.005, "no lower than min_health_factor:")
	configure(hurt.profile.pain, {min_health_factor = 0})
	configure(hurt.profile.vision, {stare_time = 0})
	near(await reading(hurt, thief), 0.3)
	var robot := Robot.new()
	var ai := _mount(robot, ["vision", "pain"])
	ai.profile = hurt.profile
	robot.charge = 0.2
	near(await reading(ai, thief), 0.15)
	robot.charge = "flat"
	await one_error(["get_aps_health", "number"], seconds.bind(1))
	near(await reading(ai, thief), 0.75)
	ai.profile = hurt.profile
	robot.charge = 0.2
	ai.profile.pain.use_health = false
	near(await reading(ai, thief), 0.75)


func test_the_level_is_no_attacker_and_a_misspelt_signal_is_named():
	ground()
	var soldier := Soldier.new()
	var ai := _mount(soldier, ["damage"])
	var heard := SignalLog.new(ai)
	var poison := Node.new()
	add_child(poison)
	soldier.damaged.emit(50, poison)
	await seconds(0.3)
	equal([heard.entries.size(), heard.last("ai_damaged").instigator], [1, null])
	ai.profile.damage.damage_signal = &"hurt"
	await one_error(["damage_signal", "hurt"], seconds.bind(1))


func test_an_actor_that_gains_its_damage_signal_in_play_is_wired_to_it():
	var ai := with_sense("damage")
	var amounts := []
	ai.ai_damaged.connect(func(_by, amount, _type, _at): amounts.append(amount))
	await seconds(1.0)
	ai.get_parent().add_user_signal("damaged")
	await seconds(0.2)
	ai.get_parent().emit_signal("damaged", 7)
	await ticks(2)
	equal(amounts, [7.0])
