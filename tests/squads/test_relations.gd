extends "res://tests/squads/company.gd"
## Neutrals, friends, shouts and evidence, with the default guard.


func test_eighteen_civilians_and_a_maid_hide_nobody():
	APS.set_relation(&"guards", &"civilians", APS.RELATION_NEUTRAL)
	equal(APS.get_relation(&"civilians", &"guards"), APS.RELATION_NEUTRAL)
	var ai := member("Guard")
	var signals := SignalLog.new(ai)
	var crowd := range(19).map(func(it): return player(bearing(3, it), {team = &"civilians"}))
	await seconds(3)
	APS.emit_sound(crowd[0], preset("sounds/gunshot"))
	await seconds(1)
	check(crowd.all(ai.can_see) and signals.count("ai_see") > 0 and signals.count("ai_hear") == 1)
	equal([signals.story(), ai.get_detection_progress()], [[], 0.0])
	check(ai.get_attention_target() == null and "It is neutral." in str(ai.explain(crowd[0])))
	var intruder := player(bearing(12, -20))
	await until_state(ai, intruder, APS.STATE_DETECTED, 2.0)
	equal(ai.get_attention_target(), intruder)
	APS.reset_conditions()
	equal(ai.get_relation_to(crowd[0]), APS.RELATION_HOSTILE)


func test_a_neutral_who_hurts_one_guard_is_hostile_to_it_until_forgiven():
	APS.set_relation(&"guards", &"civilians", APS.RELATION_NEUTRAL)
	var ai := member("Guard", Vector3.ZERO, {profile = preset("soldier")})
	var other := member("Other", BEHIND)
	var civilian := player(Vector3(0, 0, -5), {team = &"civilians"})
	await ticks(5)
	ai.report_damage(civilian, 10)
	await until_state(ai, civilian, APS.STATE_TRACKED)
	equal(ai.get_relation_to(civilian), APS.RELATION_HOSTILE)
	equal(other.get_relation_to(civilian), APS.RELATION_NEUTRAL)
	ai.clear_relation_to(civilian)
	equal(ai.get_state(civilian), APS.STATE_UNDETECTED)


func test_a_charmed_guard_forgets_the_player_without_losing_it():
	var ai := guard()
	var hero := player()
	await until_state(ai, hero, APS.STATE_TRACKED)
	var signals := SignalLog.new(ai)
	ai.set_relation_to(hero, APS.RELATION_FRIENDLY)
	await seconds(2)
	equal([signals.story(), await blocker(ai, hero)], [["forget"], APS.BLOCKER_OWN_TEAM])


func test_a_teammates_shout_is_a_place_with_or_without_acoustics():
	for has_acoustics in [false, true]:
		if has_acoustics:
			add_child(APSAcoustics.new())
		var ai := member("Guard")
		var shouter := member("Shouter", BEHIND)
		var signals := SignalLog.new(ai)
		await ticks(5)
		APS.emit_sound(shouter, preset("sounds/footstep"))
		APS.emit_sound(shouter, preset("sounds/shout"))
		await seconds(0.5)
		equal([signals.count("ai_hear"), signals.last("ai_hear").source], [1, shouter.get_parent()])
		var place: APSBelief = ai.get_place_beliefs()[0]
		equal([place.tag, place.position, ai.get_known_targets()], [&"Shout", BEHIND, []])
		equal(shouter.get_place_beliefs(), [])
		await clear_level()


func test_two_bodies_side_by_side_are_found_once_each():
	var ai := member("Guard")
	var signals := SignalLog.new(ai)
	var settings := {team = &"guards", place_tag = &"Body"}
	var bodies := [0, 1].map(func(x): return player(Vector3(x, 0, -6), settings))
	await seconds(5)
	equal(signals.of("ai_evidence_found").map(func(it): return it.evidence), bodies)
	var last := signals.last("ai_evidence_found")
	equal([last.tag, last.location], [&"Body", bodies[1].position])


func test_bad_input_gets_one_error_and_changes_nothing():
	var ai := guard()
	var hero := player()
	await one_error(["set_relation", "empty"], APS.set_relation.bind(&"", &"b", 1))
	await one_error(["RELATION_"], APS.set_relation.bind(&"a", &"b", 3))
	await one_error(["RELATION_"], ai.set_relation_to.bind(hero, -1))
	equal([APS.get_relation(&"a", &"b"), ai.get_relation_to(hero)], [0, 0])
