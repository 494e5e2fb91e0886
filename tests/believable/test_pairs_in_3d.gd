extends "res://tests/believable/cast.gd"
## The dead, trails, squads and decks, as they meet each other.


func test_a_dying_cry_or_a_late_hit_does_not_reveal_the_body():
	for is_hit in [false, true]:
		block(at(0, 5), 20, 0.4)
		var ai = posted("soldier")
		var victim = thief(at(0, 10))
		var finds := record(ai, "ai_evidence_found")
		await seconds(0.5)
		marker(victim).place_tag = &"Body"
		if is_hit:
			await ticks(2)
			ai.report_damage(victim, 60)
		else:
			APS.emit_sound(victim, preset("sounds/gunshot"))
		await seconds(1)
		equal(finds, [])
		equal(ai.get_place_beliefs().size(), 1)
		check(ai.get_place_beliefs()[0].tag != &"Body")
		await clear_level()


func test_a_body_that_lies_still_lays_no_fresh_trail():
	var dog = posted("guard_dog")
	var victim = thief(at(0, -3))
	victim.add_child(make("APSTrail", {lifetime = 2}))
	await seconds(1)
	marker(victim).place_tag = &"Body"
	var marks := record(dog, "ai_trail_found")
	await seconds(6)
	equal(marks, [])


func test_what_a_disabled_witness_knows_does_not_end_the_search():
	await navigate()
	var witness = posted("soldier")
	posted("soldier", at(0, 10), 180)
	form_squad()
	var enemy = thief(at(0, -8))
	await seconds(4)
	marker(enemy).place_tag = &"Body"
	await ticks(10)
	witness.enabled = false
	await seconds(8)
	equal(squad.search.get_target(), enemy)


func test_with_one_intruder_dead_the_squad_goes_back_to_the_other():
	await navigate()
	posted("soldier")
	form_squad()
	var first = thief(at(0, -8))
	await seconds(3)
	first.position = at(0, 15)
	await until(squad.search.is_searching, 8)
	var second = thief(at(2, -8))
	await seconds(3)
	second.position = at(5, 15)
	await until(func(): return squad.search.get_target() == second, 8)
	marker(second).place_tag = &"Body"
	second.position = at(2, -8)
	await seconds(4)
	equal(squad.search.get_target(), first)


func test_a_load_finds_the_occupied_locker_of_a_deck_that_is_put_back():
	var hull := deck(0)
	get_tree().get_processed_tweens().map(func(it): it.kill())
	hull.sync_to_physics = true
	var spots := [0, -3].map(func(x): return place(make("APSHidingSpot"), at(x, 0), hull))
	var target = thief(at(0, 0), {}, hull)
	await ticks(2)
	spots[0].enter(target)
	var saved := APS.save_state()
	hull.position = at(3, 0)
	await ticks(2)
	hull.position = at(0, 0)
	equal(APS.load_state(saved), OK)
	equal(spots.map(func(it): return it.get_occupant()), [target, null])
