extends "res://tests/queries/fighting.gd"
## Going round a threat unseen, and away from a grenade.


func test_a_distance_filter_keeps_its_minimum():
	await navigate()
	for purpose in [APS.PURPOSE_FILTER_ONLY, APS.PURPOSE_FILTER_AND_SCORE]:
		var band := {
			context = &"Threat", band_min = 6, band_max = 30, purpose = purpose, weight = 0
		}
		var tests := [
			criterion("Distance", band), criterion("PathLength", {prefer = APS.PREFER_NEARER})
		]
		var asked := question(generator("Ring", {radius_min = 0}), tests)
		var result := await run(soldier(Vector3.ZERO, asked, Vector3(0.5, 0, 0)))
		near(gap(result.best_position, Vector3(0.5, 0, 0)), 6.0, 0.5)


func test_a_flanker_keeps_its_answer_on_the_way_and_when_it_has_arrived():
	await navigate()
	var query := soldier(Vector3(0, 0, 10), preset("queries/flank"), Vector3.ZERO)
	var spot := (await run(query)).best_position * FLAT
	check(rad_to_deg(spot.angle_to(Vector3.BACK)) > 50, str(spot))
	for share in [0.5, 1, 1, 1]:
		query.get_parent().position = query.get_parent().position.lerp(spot, share)
		near((await run(query)).best_position * FLAT, spot, 0.1)


func test_a_flanker_goes_behind_the_wall():
	for side in [-1, 1]:
		wall(Vector3(side * 5, 0, 6), Vector3(10, 3, 0.4)).rotation.y = side * PI / 4
		await navigate()
		var result := await run(soldier(Vector3(0, 0, 13), preset("queries/flank"), Vector3.ZERO))
		check(result.best_position.x * side > 4, str(result.best_position))
		check(result.get_breakdown(0)[4].measure < 7, str(result.get_breakdown(0)))
		await clear_level()


func test_exposure_is_the_metres_of_the_walk_in_view():
	wall(Vector3(0, 0, -6), Vector3(2, 3, 0.1))
	wall(Vector3(3, 0, -6), Vector3(2, 1, 0.1))
	await navigate()
	var asked := question(
		given([Vector3(7, 0, 0)]), [criterion("PathExposure", {context = &"Threat"})]
	)
	var mark: Dictionary = (await run(soldier(Vector3(-7, 0, 0), asked))).get_breakdown(0)[0]
	near(mark.measure, 10.0, 0.6)
	near(mark.raw, 1 - mark.measure / 20)


func test_flee_runs_from_the_enemy_from_a_grenade_or_from_both():
	await navigate()
	var query := soldier(Vector3.ZERO, preset("queries/flee"), null)
	var ai: APSPerception = query.get_parent().get_child(1)
	await seconds(0.5)
	equal((await run(query)).status, APS.QUERY_NO_RESULT)
	ai.report_place(Vector3(0, 0, 3), &"Noise", 1.0)
	ai.report_place(Vector3(1, 0, 0), &"Danger", 1.0)
	var result := await run(query)
	var spot := result.best_position
	check(spot.x < -10, "%s %s" % [spot, result.message])
	var enemy := figure(Vector3(-4, 0, -6))
	await until_state(ai, enemy, APS.STATE_TRACKED)
	ai.report_place(Vector3(1, 0, 0), &"Danger", 1.0)
	query.profile = query.profile.duplicate()
	spot = (await run(query)).best_position
	check(gap(spot, enemy.position) > 14 and gap(spot, Vector3.RIGHT) > 12, str(spot))
	ai.forget_place(Vector3(1, 0, 0), &"Danger")
	query.profile = query.profile.duplicate()
	check(gap((await run(query)).best_position, enemy.position) > 19)
