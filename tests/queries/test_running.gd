extends "res://tests/queries/asking.gd"
## How a query starts, waits, shares its budget and ends.


class VarBoard:
	var vars := {}

	func has_var(key):
		return key in vars

	func get_var(key):
		return vars[key]

	func set_var(key, value):
		vars[key] = value


class ValueBoard:
	var vars := {}

	func get_value(key):
		return vars.get(key)

	func set_value(key, value):
		vars[key] = value


class PlainBoard:
	var home := Vector3(9, 0, 0)
	var spot := Vector3.ZERO
	var outcome := -1


class Line:
	extends APSEqsCustomGenerator

	func _generate(center: Vector3) -> Array[Vector3]:
		return [center + Vector3(3, 0, 0), center + Vector3(7, 0, 0), center + Vector3(99, 0, 0)]


class Scripted:
	extends APSEqsCustomTest

	var action: Callable

	func _score(position, context_positions):
		return action.call(position, context_positions)


func _scripted(action: Callable) -> Scripted:
	return configure(Scripted.new(), {action = action})


func test_a_result_has_positions_scores_and_a_breakdown():
	var tests := [nearest({weight = 3}), criterion("Unclaimed")]
	var query := asker(among([10, 5, 1, 13], tests, {run_mode = APS.RUN_ALL_MATCHING}))
	equal(query.has_result(), false)
	var result := await run(query)
	equal([result.status, result.success, result.message], [APS.QUERY_READY, true, ""])
	equal(Array(result.positions), [Vector3(5, 0, 0), Vector3(10, 0, 0)])
	equal(Array(result.scores), [(3 * 0.75 + 1) / 4, (3 * 0.5 + 1) / 4])
	equal(
		[result.best_score, result.best_object.position], [result.scores[0], result.best_position]
	)
	var expected := {"test": "Distance", "raw": 0.5, "score": 0.5, "weight": 3.0, "measure": 10.0}
	equal(result.get_breakdown(1)[0], expected)
	await one_error(["get_breakdown", "2"], result.get_breakdown.bind(2))
	query.profile.generator.radius_max = 3
	equal((await run(query)).success, false)
	equal([query.has_result(), query.get_last_result_position()], [true, Vector3(5, 0, 0)])


func test_a_query_from_ready_waits_for_the_navmesh():
	var query := asker(question(generator("Ring")), {auto_run = true}, Vector3(5, 0, 5))
	var results := results_of(query)
	await seconds(1)
	check(query.is_running())
	bake()
	await until(func(): return results.size() == 1)
	check(results[0].success and results[0].best_position.distance_to(Vector3(5, 0, 5)) < 3)
	await seconds(1)
	equal(results.size(), 1)


func test_auto_run_repeats_on_its_interval():
	var results := results_of(asker(among([5]), {auto_run = true, auto_run_interval = 0.5}))
	await seconds(2.2)
	equal(results.size(), 5)


func test_each_dead_end_finishes_once_with_a_status_and_a_cause():
	var blind := {contexts = [context(&"Threat", APS.CONTEXT_PERCEIVED_TARGET)]}
	var cases := [
		[among([5]), APS.QUERY_READY, ""],
		[among([5], [criterion("CoverFacing")]), APS.QUERY_NO_RESULT, "CoverFacing discarded 1"],
		[among([5], [nearest({context = &"Threat"})], blind), APS.QUERY_NO_RESULT, "Threat"],
		[question(generator("Ring")), APS.QUERY_AREA_NOT_READY, "navmesh"],
	]
	for case in cases:
		var query := asker(case[0], {area_timeout = 0.5})
		var results := results_of(query)
		query.run_query()
		query.run_query()
		equal(results, [])
		await seconds(1)
		equal(results.map(func(result): return result.status), [case[1]])
		check(case[2] == results[0].message or case[2] in results[0].message, results[0].message)


func test_a_broken_profile_gives_one_error_and_finishes():
	var misspelt := {contexts = [context(&"Threat", APS.CONTEXT_QUERIER)]}
	var cases := {
		"no profile": null,
		"no generator": APSEqsProfile.new(),
		"Curve is not": among([5], [Curve.new()]),
		"known ones are Querier, Threat": among([5], [nearest({context = &"Thret"})], misspelt),
		"_score must be a number": among([5, 6], [_scripted(func(_at, _others): return "far")]),
		"must define _generate": question(generator("Custom", {project_to_navmesh = false})),
		"at most 64": among([5]),
	}
	for index in 65:
		cases["at most 64"].contexts.append(context(str(index), APS.CONTEXT_QUERIER))
	for words in cases:
		var attempt := func(): equal((await run(asker(cases[words]))).status, APS.QUERY_INVALID)
		await one_error(["run_query", words], attempt)
	var too_many := range(65).map(func(_index): return nearest())
	await one_error(["tests", "at most 64"], among.bind([5], too_many))
	await one_error(["set_context", "Vector3"], asker(null).set_context.bind(&"Threat", 3))


func test_a_fallback_runs_when_nothing_survives():
	var asked := among([5], [criterion("CoverFacing")], {fallback = among([7])})
	equal((await run(asker(asked))).best_position, Vector3(7, 0, 0))


func test_every_kind_of_context():
	var far: Node3D = place(Node3D.new(), Vector3(9, 0, 0))
	far.add_to_group(&"exits")
	var query := asker(among([3, 6, 9], [nearest({context = &"It"})]))
	query.blackboard = {point = Vector3(6, 0, 0), node = [Node3D.new(), far]}
	query.blackboard.node[0].free()
	var ai: APSPerception = place(APSPerception.new(), Vector3.ZERO, query.get_parent())
	ai.report_target(player(Vector3(0, 0, 30)), 0.9, Vector3(6, 0, 0))
	await ticks(5)
	var cases := [
		[APS.CONTEXT_QUERIER, &"", 3.0],
		[APS.CONTEXT_PERCEIVED_TARGET, &"", 6.0],
		[APS.CONTEXT_KNOWN_TARGETS, &"", 6.0],
		[APS.CONTEXT_BLACKBOARD_VECTOR, &"point", 6.0],
		[APS.CONTEXT_BLACKBOARD_OBJECT, &"node", 9.0],
		[APS.CONTEXT_GROUP, &"exits", 9.0],
		[APS.CONTEXT_EXPLICIT_POSITION, &"", 0.0],
	]
	for case in cases:
		query.profile.contexts = [context(&"It", case[0], case[1])]
		equal((await run(query)).best_position.x, case[2], str(case))
	query.set_context(&"It", [far, Vector3(3, 0, 0)])
	equal((await run(query)).best_position.x, 6.0)


func test_it_reads_and_writes_each_style_of_blackboard():
	var home := {contexts = [context(&"Home", APS.CONTEXT_BLACKBOARD_VECTOR, &"home")]}
	var asked := among([3, 9], [nearest({context = &"Home"})], home)
	for board in [{}, VarBoard.new(), ValueBoard.new()]:
		var query := asker(asked, {blackboard = board})
		var entries: Dictionary = board if board is Dictionary else board.vars
		query.run_query()
		equal(entries, {Ai_TacticalResult = 0})
		await query.query_finished
		equal(entries, {Ai_TacticalResult = 2})
		entries.home = Vector3(9, 0, 0)
		await run(query)
		equal([entries.Ai_TacticalResult, entries.Ai_TacticalTarget], [1, Vector3(9, 0, 0)])
	var plain := PlainBoard.new()
	await run(asker(asked, {blackboard = plain, target_entry = &"spot", result_entry = &"outcome"}))
	equal([plain.outcome, plain.spot], [1, Vector3(9, 0, 0)])


func test_scripted_generators_and_tests():
	bake()
	var farthest := _scripted(func(at, others): return at.distance_to(others[0]) / 10)
	var result := await run(asker(question(Line.new(), [farthest]), {}, Vector3(1, 0, 0)))
	near(result.best_position.x, 8.0)
	near(result.best_score, 0.7)


func test_queries_without_a_node():
	var querier := body()
	var asked := among([3, 9], [nearest({context = &"Threat"})])
	var ids := range(258).map(
		func(x): return APS.submit_query(asked, querier, {Threat = Vector3(x, 0, 0)})
	)
	APS.cancel_query(ids[257])
	equal(APS.get_query_result(ids[8]).status, APS.QUERY_PENDING)
	await seconds(0.5)
	equal(APS.get_query_result(ids[8]).best_position.x, 9.0)
	for id in [ids[0], ids[257], -5]:
		equal(APS.get_query_result(id).status, APS.QUERY_INVALID)
	var groundless := APS.submit_query(question(generator("Ring")), querier, {})
	await ticks(5)
	equal(APS.get_query_result(groundless).status, APS.QUERY_AREA_NOT_READY)
	await one_error(["submit_query", "profile is null"], APS.submit_query.bind(null, querier, {}))


func test_the_seed_decides_random_choices():
	var asked := among(
		range(3, 12), [], {run_mode = APS.RUN_RANDOM_OF_TOP_PERCENT, top_percent = 100}
	)
	var picks := []
	for random_seed in [4, 4, 5]:
		APS.random_seed = random_seed
		picks.append([])
		for attempt in 6:
			picks.back().append((await run(asker(asked))).best_position)
	check(picks[0] == picks[1] and picks[0] != picks[2], str(picks))


func test_twenty_guards_share_one_budget_and_all_finish_within_a_second():
	wall(Vector3(0, 0, -5), Vector3(12, 3, 1))
	bake()
	var tests := [criterion("LineOfSight"), criterion("PathLength")]
	var settings := {candidates = 300, run_mode = APS.RUN_ALL_MATCHING, max_results = 300}
	var asked := question(generator("Ring"), tests, settings)
	var queries := range(20).map(func(index): return asker(asked, {}, Vector3(index - 10, 0, 0)))
	await run(queries[0])
	await ticks(1)
	var finished := queries.map(results_of)
	queries.map(func(query): query.run_query())
	await ticks(2)
	check(finished.all(func(results): return results.is_empty()))
	await until(func(): return finished.all(func(results): return results.size() == 1), 1.0)
	check(finished.all(func(results): return results[0].success))


func test_a_handler_may_run_it_again_or_free_it():
	var query := asker(among([5]))
	var results := results_of(query)
	var again := func(_result): query.call(&"run_query" if results.size() < 5 else &"queue_free")
	query.query_finished.connect(again)
	query.run_query()
	await ticks(3)
	equal(results.size(), 3)
	await ticks(5)
	equal(results.size(), 5)


func test_the_world_may_change_in_the_middle_of_a_query():
	APS.query_budget = 1
	var changes := {
		func(query, _threat): query.cancel_query(): [APS.QUERY_INVALID],
		func(query, _threat): query.get_parent().free(): [],
		func(query, _threat): remove_child(query.get_parent()): [APS.QUERY_INVALID],
		func(_query, threat): threat.free(): [APS.QUERY_READY],
	}
	for change in changes:
		var query := asker(among([3, 4, 5, 6], [nearest({context = &"Threat"})]))
		var actor := query.get_parent()
		var threat := body(Vector3(0, 0, 3))
		var results := results_of(query)
		query.set_context(&"Threat", threat)
		query.run_query()
		await ticks(3)
		change.call(query, threat)
		await seconds(0.5)
		equal(results.map(func(result): return result.status), changes[change])
		if is_instance_valid(actor):
			actor.free()


func test_a_paused_games_queries_wait():
	var query := asker(among([5]))
	var results := results_of(query)
	get_tree().paused = true
	query.run_query()
	await seconds(15)
	equal(results, [])
	get_tree().paused = false
	await ticks(1)
	check(results[0].success)


func test_the_tester_and_the_drawing_switches():
	var tester: APSEqsQueryTester = place(APSEqsQueryTester.new())
	tester.profile = among([3, 9], [nearest({context = &"Threat"})])
	tester.threat_object = body(Vector3(10, 0, 0))
	await ticks(3)
	equal(tester.get_last_result().best_position.x, 9.0)
	tester.threat_object.position.x = 1
	await seconds(0.6)
	equal(tester.get_last_result().best_position.x, 3.0)
	equal(
		tester.get_node("APSQuerySketch").get_child(0).text,
		"Winner: score 0.90\nDistance 0.90 × 1 (2.0 m)"
	)

	var query := asker(among([3, 9]))
	configure(APS, {visualize_queries = true, visualize_scores = true})
	await run(query)
	equal(query.get_node("APSQuerySketch").get_child_count(), 3)
	await seconds(3.2)
	check(not query.has_node("APSQuerySketch"))


func test_nobody_hides_behind_the_querier_or_another_character():
	var hidden := criterion("LineOfSight", {context = &"Threat", prefer_occluded = true})
	var query := asker(among([5], [hidden]))
	query.set_context(&"Threat", Vector3(-5, 0, 0))
	body(Vector3(2, 0, 0))
	await ticks(2)
	equal((await run(query)).status, APS.QUERY_NO_RESULT)
	wall(Vector3(3, 0, 0), Vector3(0.2, 3, 3))
	await ticks(2)
	equal((await run(query)).status, APS.QUERY_READY)
