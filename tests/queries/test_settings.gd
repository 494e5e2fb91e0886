extends "res://tests/queries/asking.gd"
## Eye heights, a generator's center, and the tester's own settings.


func _tester(asked: APSEqsProfile, settings := {}) -> APSEqsQueryTester:
	return place(configure(configure(APSEqsQueryTester.new(), settings), {profile = asked}))


func _winner(tester: APSEqsQueryTester) -> float:
	await until(func(): return tester.get_last_result() != null)
	return tester.get_last_result().best_position.x


## Whether the querier sees what the profile makes, over a wall 2 m high that is half way there.
func _is_seen(asked: APSEqsProfile, heights: Dictionary) -> bool:
	asked.tests = [criterion("LineOfSight", heights)]
	return (await run(asker(asked))).success


func test_each_eye_height_lifts_its_own_end_of_the_line():
	wall(Vector3(5, 0, 0), Vector3(0.02, 2, 4))
	var plain := among([10])
	place(APSCoverPoint.new(), Vector3(10, 0, 0))
	var cover := question(generator("CoverPoints", {use_generated = false}))
	await ticks(2)
	# The line clears the wall when the heights at its ends add up to over 4 m.
	for case in [
		[plain, "context_eye_height", 2.45],
		[plain, "candidate_eye_height", 2.45],
		[cover, "cover_eye_height", 2.45],
		[cover, "context_eye_height", 3.4],
	]:
		equal(await _is_seen(case[0], {case[1]: case[2] - 0.05}), false, case[1])
		equal(await _is_seen(case[0], {case[1]: case[2] + 0.05}), true, case[1])
	equal(await _is_seen(plain, {cover_eye_height = 9}), false)
	equal(await _is_seen(cover, {candidate_eye_height = 9}), false)


func test_a_generator_looks_around_its_center_context():
	var query := asker(among([5, 35]))
	query.set_context(&"Home", Vector3(30, 0, 0))
	equal((await run(query)).best_position.x, 5.0)
	query.profile.generator.center_context = &"Home"
	equal((await run(query)).best_position.x, 35.0)


func test_testers_that_claim_keep_out_of_each_others_way():
	var asked := among([3, 9], [nearest()])
	var first := _tester(asked, {claim_best = true})
	equal(await _winner(first), 3.0)
	equal(await _winner(_tester(asked)), 3.0)
	var second := _tester(asked, {claim_best = true})
	equal(await _winner(second), 9.0)
	first.claim_best = false
	await seconds(0.6)
	equal(await _winner(second), 3.0)


func test_a_tester_runs_at_its_interval():
	var tester := _tester(among([3]), {query_interval = 2})
	await _winner(tester)
	var first := tester.get_last_result()
	await seconds(1.9)
	equal(tester.get_last_result(), first)
	await seconds(0.2)
	check(tester.get_last_result() != first)


func test_the_threat_stands_for_the_context_in_threat_slot():
	var asked := among([3, 9], [nearest({context = &"Enemy"})])
	var settings := {threat_slot = &"Enemy", threat_object = body(Vector3(10, 0, 0))}
	equal(await _winner(_tester(asked, settings)), 9.0)
