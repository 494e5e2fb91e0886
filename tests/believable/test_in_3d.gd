extends "res://tests/believable/cast.gd"
## Dogs, bodies, disguises and torches on the presets, as a player expects them.


func test_nobody_hunts_an_enemy_who_died_in_view_of_one_member():
	await navigate()
	var members := [posted("soldier"), posted("soldier", at(0, 10), 180)]
	form_squad()
	var enemy = thief(at(0, -8))
	await seconds(4)
	equal(squad.get_alert(), APS.SQUAD_ALARMED)
	var losses := record(members[0], "ai_lost")
	var finds := record(members[0], "ai_evidence_found")
	marker(enemy).place_tag = &"Body"
	for second in 30:
		await seconds(1)
		check(not squad.search.is_searching())
	equal(members.map(func(it): return it.get_attention_target()), [null, null])
	equal([losses.size(), finds.size(), squad.get_alert()], [0, 1, APS.SQUAD_CALM])


func test_a_search_for_an_enemy_who_died_unseen_ends_at_the_body():
	await navigate()
	var ai = posted("soldier")
	form_squad()
	var enemy = thief(at(0, -8))
	await seconds(3)
	enemy.position = at(0, 15)
	await seconds(0.5)
	marker(enemy).place_tag = &"Body"
	await seconds(8)
	equal(squad.search.get_target(), enemy)
	face(ai.get_parent(), Vector2.DOWN)
	await seconds(3)
	equal([squad.search.is_searching(), ai.get_state(enemy)], [false, APS.STATE_UNDETECTED])


func test_a_guard_who_is_knocked_out_twice_is_called_in_twice():
	for is_forgotten in [true, false]:
		form_squad(false)
		var members := [posted(), posted("stealth_guard", at(0, 10), 180)]
		var calls := record(squad, "call_started")
		var victim = thief(at(0, -6), {team = &"guards", place_tag = &"Body"})
		await seconds(5)
		marker(victim).place_tag = &""
		await seconds(2)
		if is_forgotten:
			members.map(func(it): it.forget_target(victim))
		marker(victim).place_tag = &"Body"
		await seconds(5)
		equal(calls.size(), 2)
		await clear_level()


func test_a_dog_does_not_hold_up_the_search():
	await navigate()
	posted("stealth_guard", at(0, 17))
	posted("guard_dog", at(1, 17))
	form_squad()
	var target = thief(at(0, 11))
	await seconds(4)
	await go(target, at(0, -18))
	await until(squad.search.is_searching, 5)
	equal(squad.search.get_target(), target)


func test_a_dog_leads_the_search_to_a_solid_locker():
	for company in [[], ["stealth_guard"]]:
		var spots := [-6, 0, 6].map(func(x): return locker(at(x, -8)))
		spots.map(func(spot): block(spot.position, 0.8, 0.8))
		await navigate()
		var target = thief(spots[1].position)
		spots[1].enter(target)
		company.map(posted)
		posted("guard_dog", at(1, -4))
		form_squad()
		var opened := await comb(20)
		check(spots[1] in opened and opened.size() <= 1 + company.size(), str(opened))
		await clear_level()


func test_through_a_wall_a_dog_only_suspects_and_smells_no_mark():
	block(at(0, -2), 30, 0.3)
	var dog = posted("guard_dog")
	var marks := record(dog, "ai_trail_found")
	var target = thief(at(-3, -3))
	target.add_child(make("APSTrail"))
	await go(target, at(0, -3))
	await seconds(30)
	equal([dog.get_state(target), marks], [APS.STATE_SUSPECTED, []])
	check("can only raise suspicion" in str(dog.explain(target)))
	target.position = at(0, -100)
	await seconds(3)
	check(not has(dog, target), "what lingers is no stronger")


func test_footprints_stay_on_a_moving_deck_even_through_a_save():
	var hull := deck(4)
	var target = thief(at(0, -2), {}, hull)
	var trail = make("APSTrail")
	trail.senses.assign([&"vision"])
	target.add_child(trail)
	await go(target, at(0, -8), 1.5)
	trail.emitting = false
	target.position = at(0, 14)
	equal(APS.load_state(APS.save_state()), OK)
	await seconds(5)
	var ai = posted("stealth_guard", at(0, 0), 0, hull)
	await seconds(3)
	near(ai.get_trail_point(target) - hull.position, at(0, -8), metres(1.1))


func test_a_blown_disguise_is_known_until_the_squad_is_calm():
	await navigate()
	var ai = posted()
	form_squad()
	var target = disguised(at(0, -6))
	marker(target).is_suspicious = true
	await seconds(4)
	marker(target).is_suspicious = false
	await go(target, at(12, 3))
	await seconds(45)
	equal([ai.get_state(target), squad.search.get_target()], [APS.STATE_EXPIRED, target])
	check(ai.knows_disguise(target))
	await until(func(): return squad.get_alert() == APS.SQUAD_CALM, 40)
	await go(target, at(0, -3))
	await seconds(3)
	check(not ai.knows_disguise(target) and not has(ai, target))


func test_a_change_of_clothes_in_a_locker_fools_only_a_guard_who_looked_away():
	APS.set_relation(&"guards", &"staff", APS.RELATION_NEUTRAL)
	for looks_away in [false, true]:
		var ai = posted()
		var spot := locker(at(0, -4))
		var target = thief(spot.position)
		await seconds(3)
		spot.enter(target)
		await seconds(2)
		face(ai.get_parent(), Vector2.DOWN if looks_away else Vector2.UP)
		marker(target).disguise_team = &"staff"
		spot.leave(target)
		await seconds(2)
		face(ai.get_parent(), Vector2.UP)
		await seconds(3)
		equal(has(ai, target), not looks_away)
		await clear_level()


func test_an_officer_does_not_recognise_footsteps_behind_a_wall():
	block(at(0, -1.5), 20, 0.3)
	var officer = posted()
	officer.profile.see_through_disguise_range = 4
	var doubts := record(officer, "ai_suspect")
	var heard := record(officer, "ai_hear")
	await go(disguised(at(-4, -2.5)), at(4, -2.5), 1.5, "footstep")
	check(doubts.is_empty() and not heard.is_empty())


func test_a_hairline_hides_a_body_and_a_crack_does_not():
	for gap in [0.01, 0.025, 0.1]:
		[-1, 1].map(func(side): block(at(side * (2 + gap / 2), -5), 4, 0.06))
		var ai = posted()
		var target = thief(at(0, -6))
		await seconds(5)
		equal(has(ai, target), gap > 0.03, str(gap))
		await clear_level()


func test_a_hairline_between_doors_lets_no_sound_by():
	for has_acoustics in [false, true]:
		var levels := []
		for gap in [0.0, 0.01, 0.2]:
			if has_acoustics:
				add_child(APSAcoustics.new())
			[-11, 11].map(func(x): block(at(x, -2), 20, 0.2))
			await navigate()
			[-1, 1].map(func(side): block(at(side * (0.5 + gap / 2), -2), 1, 0.06))
			var heard := record(posted("stealth_guard", at(0, 0), 180), "ai_hear")
			var runner = thief(at(0, -4))
			await seconds(0.5)
			APS.emit_sound(runner, preset("sounds/sprint"))
			await seconds(1)
			levels.append(heard[0].filter(func(it): return it is float)[0])
			await clear_level()
		check(levels[1] < levels[0] * 1.1 and levels[2] > levels[0] * 1.3, str(levels))


func test_attention_turns_to_an_attacker_and_later_back():
	var ai = posted("soldier")
	var idler = thief(at(0, -10))
	await seconds(4)
	var attacker = thief(at(0.5, 1.5))
	var turns := record(ai, "ai_attention_changed")
	for hit in 10:
		await seconds(0.8)
		ai.report_damage(attacker, 8.0)
	await seconds(15)
	equal(turns, [[idler, attacker], [attacker, idler]])


func test_a_lone_guards_alert_holds_while_a_runner_passes_pillars():
	for x in range(-6, 7, 3):
		block(at(x, -5), 1.6, 0.5)
	posted()
	form_squad(false)
	var runner = thief(at(0, -3))
	await seconds(6)
	var changes := record(squad, "alert_changed")
	for tick in 600:
		runner.position = at(pingpong(tick / 30.0, 14) - 7, -6.5)
		await ticks(1)
	equal([changes, squad.get_alert()], [[], APS.SQUAD_ALARMED])


func test_a_squad_is_suspicious_for_as_long_as_a_noise_is_held():
	var ai = posted()
	form_squad(false)
	await seconds(0.3)
	sound_at(at(0, 12), "thrown_object")
	await seconds(6)
	equal(
		[ai.get_place_beliefs()[0].state, squad.get_alert()], [APS.STATE_LOST, APS.SQUAD_SUSPICIOUS]
	)
	await until(func(): return ai.get_place_beliefs()[0].state == APS.STATE_REMEMBERED)
	await ticks(2)
	equal(squad.get_alert(), APS.SQUAD_CALM)


func test_a_searchers_shout_is_no_clue_and_a_thrown_can_is():
	await navigate()
	var caller = posted("stealth_guard", at(-5, 15), 180)
	posted("stealth_guard", at(5, 15), 180)
	form_squad()
	await seconds(0.2)
	squad.search.begin_at(at(0, -15))
	await seconds(1)
	APS.emit_sound(caller.get_parent(), preset("sounds/shout"))
	await seconds(0.7)
	equal(squad.search.get_probability_at(caller.get_parent().position), 0.0)
	sound_at(at(0, 10), "thrown_object")
	await seconds(0.5)
	check(squad.search.get_probability_at(at(0, 10)) > 0.05)


func test_a_stuck_searcher_is_sent_another_way_after_five_seconds():
	await navigate()
	var stuck = posted("stealth_guard", at(0, 12), 180)
	form_squad()
	await seconds(0.2)
	squad.search.begin_at(at(0, -10))
	await seconds(15)
	var way = squad.search.next_point(stuck) - stuck.get_parent().position
	for second in 6:
		await seconds(1)
		var angle = absf(way.angle_to(squad.search.next_point(stuck) - stuck.get_parent().position))
		check(second == 4 or (angle > 0.5) == (second == 5), "%d: %s" % [second, angle])


func test_a_lit_torch_gives_its_carrier_away_from_the_side():
	APS.ambient_light = 0.05
	var ai = posted()
	var target = thief(at(0, -7))
	face(target, Vector2.RIGHT)
	var light := torch(target)
	light.hide()
	await seconds(5)
	equal(ai.get_state(target), APS.STATE_UNDETECTED)
	light.show()
	await seconds(3)
	check(has(ai, target), str(ai.explain(target)))


func test_a_hostiles_beam_in_the_dark_is_a_place_and_a_friends_or_one_by_day_is_not():
	for case in [[0.05, &"thieves", 1], [0.05, &"guards", 0], [1.0, &"thieves", 0]]:
		APS.ambient_light = case[0]
		block(at(-4, -4), 5, 0.3)
		block(at(1, -7), 0.3, 3)
		var ai = posted()
		form_squad(false)
		var target = thief(at(-6, -7), {team = case[1]})
		face(target, Vector2.RIGHT)
		torch(target)
		await seconds(4)
		var places: Array = ai.get_place_beliefs().filter(func(it): return it.tag == &"Light")
		equal([places.size(), ai.get_state(target)], [case[2], APS.STATE_UNDETECTED], str(case))
		equal(squad.get_alert(), APS.SQUAD_SUSPICIOUS if case[2] else APS.SQUAD_CALM)
		await clear_level()


func test_a_clue_with_no_collider_is_as_large_as_what_it_draws():
	# The wall hides the middle of the clue, or in 3D all that is under 1.1 m.
	for size in [0.0, 0.1, 2.0]:
		for is_behind_a_counter in [true, false]:
			if is_behind_a_counter and is_flat:
				block(at(0, -5), 0.3, 0.6)
			elif is_behind_a_counter:
				wall(at(0, -5), Vector3(6, 1.1, 0.6))
			var finds := record(posted(), "ai_evidence_found")
			var clue = place(Node2D.new() if is_flat else Node3D.new(), at(0, -5.8))
			if size and is_flat:
				var outline := square_of(Rect2(Vector2.ONE * -size * M / 2, Vector2.ONE * size * M))
				clue.add_child(configure(Polygon2D.new(), {polygon = outline}))
			elif size:
				var mesh: Mesh = configure(BoxMesh.new(), {size = Vector3(0.3, size, 0.2)})
				place(configure(MeshInstance3D.new(), {mesh = mesh}), Vector3.UP * size / 2, clue)
			if not is_flat:
				ground()
			clue.add_child(make("APSTarget", {place_tag = &"Clue"}))
			await seconds(8)
			equal(
				finds.size(),
				int(size > 1 or not is_behind_a_counter),
				str([size, is_behind_a_counter])
			)
			await clear_level()
