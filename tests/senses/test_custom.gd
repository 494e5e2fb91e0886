extends "res://tests/support/stage.gd"
## Senses written in GDScript.


class Heat:
	extends APSCustomSense

	func _init():
		sense_name = &"heat"

	func _evaluate(perception: APSPerception, target: Node3D) -> float:
		return 1.0 - perception.global_position.distance_to(target.global_position) / 10.0


class Scripted:
	extends APSCustomSense

	var action: Callable

	func _evaluate(perception, target):
		return action.call(perception, target)


func _with(custom: APSCustomSense) -> APSPerception:
	return guard({profile = profile({custom_senses = [custom], pain = APSPainSense.new()})})


func _doing(action: Callable, sense_name := &"odd") -> Scripted:
	return configure(Scripted.new(), {sense_name = sense_name, action = action})


func test_it_is_fused_dulled_and_lost_like_any_other():
	var ai := _with(Heat.new())
	var heard := SignalLog.new(ai)
	var thief := player()
	near(await reading(ai, thief, &"heat"), 0.5)
	equal(heard.last("ai_detect").sense, &"heat")
	ai.profile.echolocation = sense("echolocation", {weight = 0.1})
	await seconds(2)
	near(ai.get_confidence(thief), 0.6)
	ai.profile.echolocation = null
	ai.report_pain(configure(APSPainType.new(), {sense_effects = {heat = 0.5}, decay_rate = 0}))
	near(await reading(ai, thief, &"heat"), 0.25)
	await seconds(1)
	thief.position.z = -30
	await until_state(ai, thief, APS.STATE_LOST)
	equal(ai.get_loss_reason(thief), APS.LOSS_SENSOR_DROPOUT)


func test_a_bad_answer_gives_one_error_and_reads_as_nothing():
	player()
	player(Vector3(2, 0, 0))
	for answer in ["warm", null, NAN, -1, INF, Vector3.ONE]:
		var ai := _with(_doing(func(_perception, _target): return answer))
		await one_error(["_evaluate", "odd"], seconds.bind(1))
		equal(ai.get_known_targets(), [])
	_with(configure(APSCustomSense.new(), {sense_name = &"empty"}))
	await one_error(["empty", "must define _evaluate"], seconds.bind(1))


func test_a_script_error_does_not_stop_the_other_senses():
	var ai := _with(_doing(func(_perception, target): return target.no_such_property))
	ai.profile.vision = APSVisionSense.new()
	# The script's own errors are the point here, and would fail the run if they were logged.
	Engine.print_error_messages = false
	var thief := player()
	await until_state(ai, thief, APS.STATE_DETECTED)
	check(ai.can_see(thief))
	ai.get_parent().free()
	Engine.print_error_messages = true


func test_it_may_free_its_target_its_guard_or_its_profile():
	var actions := [
		func(_perception, target): target.free(),
		func(perception, _target): perception.get_parent().free(),
		func(perception, _target): perception.profile = null,
		func(perception, _target): perception.profile.custom_senses.clear(),
		func(perception, _target): perception.forget_all_targets(),
	]
	for action in actions:
		var calls := []
		var act := func(perception, target):
			calls.append(true)
			action.call(perception, target)
			return 1.0
		var chunk: Node3D = place(Node3D.new())
		var made := profile({custom_senses = [_doing(act, &"a"), _doing(act, &"b")]})
		for index in 2:
			guard({profile = made}, Vector3.ZERO, chunk)
			player(Vector3(index, 0, 3), {}, chunk)
		await seconds(1)
		check(not calls.is_empty())
		chunk.free()


func test_names_must_be_free_and_eight_is_the_limit():
	for taken in [&"", &"vision"]:
		await one_error(["custom_senses", "sense_name"], _with.bind(_doing(Callable(), taken)))
	var nine := range(9).map(func(index): return _doing(Callable(), str(index)))
	await one_error(["custom_senses", "at most 8"], profile.bind({custom_senses = nine}))
