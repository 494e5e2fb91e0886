extends "res://tests/squads/company.gd"
## Disguises, with the presets.

const UNIFORM := {disguise_team = &"guards"}


func test_a_uniform_fools_a_guard_at_arms_length_and_not_a_dog():
	ground()
	var ai := member("Guard")
	var dog := member("Dog", Vector3(2, 0, -2), {profile = preset("guard_dog")})
	var spy := player(Vector3(0, 0, -3), UNIFORM)
	var signals := SignalLog.new(ai)
	await walk(spy, Vector3.BACK * 2, 2.0)
	APS.emit_sound(spy, preset("sounds/footstep"))
	await seconds(3)
	check(signals.count("ai_feel") > 0 and signals.count("ai_hear") > 0 and ai.can_see(spy))
	equal([signals.story(), ai.explain(spy).is_fooled()], [[], true])
	check(has_confirmed(dog, spy))


func has_confirmed(ai: APSPerception, target: Node3D) -> bool:
	return ai.get_state(target) in [APS.STATE_DETECTED, APS.STATE_TRACKED]


func test_each_thing_that_blows_a_disguise_blows_it_for_good():
	for blunder in ["trespass", "gunshot", "officer", "change"]:
		var ai := member("Guard", Vector3.ZERO, {profile = preset("stealth_guard").duplicate()})
		var spy := player(Vector3(0, 0, -5), UNIFORM)
		var target: APSTarget = spy.get_node("APSTarget")
		await seconds(2)
		check(not ai.knows_disguise(spy) and ai.get_confidence(spy) == 0, blunder)
		match blunder:
			"trespass":
				target.is_suspicious = true
			"gunshot":
				APS.emit_sound(spy, preset("sounds/gunshot"))
			"officer":
				ai.profile.see_through_disguise_range = 6
			"change":
				target.disguise_team = &""
				await seconds(0.2)
				target.disguise_team = &"guards"
		await until(has_confirmed.bind(ai, spy), 2.0)
		target.is_suspicious = false
		ai.profile.see_through_disguise_range = 0
		await seconds(8)
		check(ai.knows_disguise(spy) and has_confirmed(ai, spy), blunder)
		check("disguised as guards, but recognised" in str(ai.explain(spy)), blunder)
		await clear_level()


func test_a_change_behind_a_wall_shakes_off_a_guard():
	var ai := member("Guard")
	var spy := player()
	wall(Vector3(6, 0, -3))
	await until_state(ai, spy, APS.STATE_TRACKED)
	spy.position = Vector3(9, 0, -5)
	spy.get_node("APSTarget").disguise_team = &"guards"
	await until_state(ai, spy, APS.STATE_LOST)
	spy.position = Vector3(1, 0, -3)
	await until_state(ai, spy, APS.STATE_REMEMBERED)
	check(ai.can_see(spy))
	equal(ai.get_last_known_position(spy), Vector3(0, 0, -5))
