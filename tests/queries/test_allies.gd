extends "res://tests/queries/fighting.gd"
## Soldiers keep apart, and out of each other's line of fire.


class Listener:
	extends APSEqsCustomTest
	var given := []

	func _score(_position, context_positions):
		given = Array(context_positions)
		return 1.0


func test_two_soldiers_do_not_share_one_grenade():
	for x in [0, 7]:
		wall(Vector3(x, 0, -3), Vector3(3, 2.5, 0.6))
	await navigate()
	for kind in ["find_cover", "fighting_cover", "flank", "flee", "dark_hiding_place"]:
		var queries := [-0.5, 0.5].map(
			func(x): return soldier(Vector3(x, 0, 1), preset("queries/" + kind), Vector3(3, 0, -18))
		)
		var results := await run_all(queries)
		check(results.all(func(it): return it.success), kind)
		check(gap(results[0].best_position, results[1].best_position) >= 2, kind)
		for index in 2:
			queries[index].get_parent().position = results[index].best_position * FLAT
		var again := await run_all(queries)
		for index in 2:
			near(again[index].best_position, results[index].best_position, 0.75, kind)
			queries[index].get_parent().free()


func test_with_no_room_soldiers_still_get_cover_and_the_first_keeps_its_own():
	var asked := among([5, 6], [nearest()], {ally_spacing = 2, keep_current_bonus = 0.1})
	var queries := [soldier(Vector3.ZERO, asked), soldier(Vector3(0, 0, 9), asked)]
	for attempt in 2:
		equal((await run_all(queries)).map(func(it): return it.best_position.x), [5.0, 6.0])


func test_an_ally_who_runs_by_drives_nobody_from_cover():
	var asked := among([5, 10, -11], [nearest()], {ally_spacing = 2, keep_current_bonus = 0.1})
	var runner := soldier(Vector3(-9, 0, 0), asked.duplicate(true))
	runner.profile.generator.radius_max = 3
	var holder := soldier(Vector3.ZERO, asked)
	await run_all([runner, holder])
	runner.get_parent().position.x = 5.5
	equal((await run(holder)).best_position.x, 5.0)


func test_allies_are_living_squad_and_team_mates_and_their_claims():
	var listener: Listener = configure(Listener.new(), {context = &"Allies"})
	var asked := among([5], [listener], {contexts = [context(&"Allies", APS.CONTEXT_ALLIES)]})
	var query := soldier(Vector3.ZERO, asked)
	check((await run(query)).success, "a lone soldier passes")
	await run(soldier(Vector3(0, 0, 1), among([9])))
	player(Vector3(0, 0, 2), {team = &"squad"})
	var guest := guard({team = &"guests"}, Vector3(0, 0, 3))
	var squad: APSSquad = configure(APSSquad.new(), {team = &"squad"})
	add_child(squad)
	squad.add_member(guest)
	await run(soldier(Vector3(0, 0, 4), among([11]), null, &"enemies"))
	player(Vector3(0, 0, 5), {team = &"squad", place_tag = &"Body"})
	guard({team = &"squad", enabled = false}, Vector3(0, 0, 6))
	await ticks(2)
	await run(query)
	equal(listener.given, [Vector3(0, 0, 1), Vector3(9, 0, 0), Vector3(0, 0, 2), Vector3(0, 0, 3)])


func test_nobody_fires_past_an_ally_or_stands_in_its_line_even_when_all_ask_at_once():
	var line := criterion("LineOfFire", {context = &"Threat", purpose = APS.PURPOSE_FILTER_ONLY})
	var asked := among([4, 8, -8], [line, nearest()])
	var results := await run_all(
		[
			soldier(Vector3(4, 0, 6), asked, Vector3.ZERO),
			soldier(Vector3(0, 0, 5), asked, Vector3.ZERO)
		]
	)
	equal(results.map(func(it): return it.best_position.x), [4.0, -8.0])


func test_a_claims_peek_position_is_saved():
	wall(Vector3(0, 0, -2), Vector3(6, 3, 0.5))
	await navigate()
	var first := soldier(Vector3(2, 0, 2), preset("queries/fighting_cover"))
	var peek := (await run(first)).peek_position * FLAT
	var line := criterion("LineOfFire", {context = &"Threat", clearance = 0.1})
	var second := soldier(Vector3(9, 0, 0), question(given([peek.lerp(THREAT, 0.3)]), [line]))
	var save := APS.save_state()
	first.release_claim()
	check((await run(second)).success)
	APS.load_state(save)
	check("LineOfFire" in (await run(second)).message)
