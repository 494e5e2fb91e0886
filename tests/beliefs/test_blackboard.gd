extends "res://tests/2d/plane.gd"
## APSBlackboard, with stand-ins for other addons' blackboards and state machines.


class Chart:
	extends Node
	var events := []
	var board := {}
	## The value of aps_state as each event came.
	var states := []

	func send_event(event):
		events.append(event)
		states.append(board.get(&"aps_state"))


class Machine:
	extends Node
	var events := []

	func dispatch(event):
		events.append(event)


class Plain:
	var aps_target
	var aps_can_see := false


class Counting:
	var writes := 0

	func set_var(_entry, _value):
		writes += 1


## Like Beehave's, this has a section for each name.
class Sectioned:
	var sections := {}

	func set_value(key, value, section := "default"):
		sections.get_or_add(section, {})[key] = value

	func get_value(key, fallback = null, section := "default"):
		return sections.get(section, {}).get(key, fallback)

	func entry_of(part: Node, key: StringName):
		return get_value(key, null, str(part.get_parent().get_instance_id()))


var ai: APSPerception
var chart: Chart
var link: APSBlackboard


func wire(settings := {}):
	ai = guard(settings)
	chart = Chart.new()
	link = configure(APSBlackboard.new(), {blackboard = chart.board, state_machine = chart})
	[chart, link].map(ai.get_parent().add_child)


func test_entries_and_events_follow_a_chase_from_start_to_end():
	var predicting: APSProfile = preset("stealth_guard").duplicate()
	predicting.enable_prediction = true
	wire({profile = predicting})
	var at_rest := chart.board.duplicate()
	equal(
		at_rest.values(), [null, APS.STATE_UNDETECTED, false, Vector3.ZERO, Vector3.ZERO, 0, null]
	)
	var thief := player()
	await glide(thief, Vector3.RIGHT * 0.5, 3.0)
	await ticks(1)
	var board := chart.board
	equal([board.aps_target, board.aps_state, board.aps_can_see], [thief, APS.STATE_TRACKED, true])
	near(board.aps_last_known, thief.position, 0.15)
	near(board.aps_predicted, board.aps_last_known + Vector3.RIGHT * 0.75, 0.15)
	check(board.aps_awareness >= APS.AWARENESS_ALERTED)
	thief.position.y = -500
	await until(func(): return &"all_clear" in chart.events, 15.0)
	equal(chart.events, [&"suspect", &"detect", &"lost", &"all_clear"])
	equal(chart.states.slice(0, 3), [APS.STATE_SUSPECTED, APS.STATE_DETECTED, APS.STATE_LOST])
	thief.free()
	await ticks(3)
	equal(board, at_rest)


func test_the_newest_noise_is_the_place_until_the_guard_gives_up_on_it():
	wire()
	await ticks(3)
	for at in [Vector3(4, 0, 4), Vector3(-4, 0, 4)]:
		APS.emit_sound_at_location(at, preset("sounds/thrown_object"))
		await seconds(2)
		equal(chart.board.aps_place, at)
	equal(chart.events, [&"heard", &"heard"])
	await until(func(): return chart.board.aps_place == null, 15.0)


func test_a_neutrals_or_a_disguises_steps_are_not_heard_but_a_scream_is():
	wire({team = &"guards"})
	var maid := player(Vector3(0, 0, 3))
	ai.set_relation_to(maid, APS.RELATION_NEUTRAL)
	var spy := player(Vector3(1, 0, 3), {disguise_team = &"guards"})
	await ticks(3)
	for step in [[maid, "footstep", []], [spy, "footstep", []], [maid, "shout", [&"heard"]]]:
		APS.emit_sound(step[0], preset("sounds/" + step[1]))
		await seconds(0.5)
		equal(chart.events, step[2])


func test_a_second_target_does_not_call_off_the_chase_of_the_first():
	wire()
	await until_state(ai, player(), APS.STATE_TRACKED)
	var other := player(Vector3(0, 0, 5))
	await ticks(3)
	ai.report_target(other, 0.2, other.position)
	await until_state(ai, other, APS.STATE_LOST)
	equal(chart.events, [&"suspect", &"detect"])


func test_it_takes_plain_properties_and_dispatch_and_writes_only_changes():
	wire()
	var machine := Machine.new()
	add_child(machine)
	var boards := [Counting.new(), Plain.new()]
	configure(link, {blackboard = boards[0], state_machine = machine})
	await seconds(1)
	equal(boards[0].writes, 7)
	link.blackboard = boards[1]
	var thief := player()
	await until_state(ai, thief, APS.STATE_TRACKED)
	equal([boards[1].aps_target, boards[1].aps_can_see], [thief, true])
	equal([machine.events, chart.events], [[&"suspect", &"detect"], []])


func test_it_follows_a_change_of_perception_and_outlives_what_it_was_given():
	wire()
	var thief := player()
	var other := guard({}, Vector3(0, 0, -20))
	link.perception = other
	await until_state(ai, thief, APS.STATE_TRACKED)
	equal([chart.events, chart.board.aps_state], [[], APS.STATE_UNDETECTED])
	link.blackboard = Node.new()
	[link.blackboard, other.get_parent(), chart].map(func(node): node.free())
	await ticks(2)
	link.perception = ai
	thief.free()
	await ticks(3)


func test_bad_input_gets_one_error_and_changes_nothing():
	wire()
	await one_error(["blackboard", "Dictionary"], link.set.bind(&"blackboard", 7))
	await one_error(["state_machine", "send_event"], link.set.bind(&"state_machine", ai))
	check(is_same(link.blackboard, chart.board) and link.state_machine == chart)


func test_events_wait_while_it_is_paused():
	wire()
	link.process_mode = PROCESS_MODE_DISABLED
	await until_state(ai, player(), APS.STATE_TRACKED)
	equal(chart.events, [])
	link.process_mode = PROCESS_MODE_INHERIT
	await ticks(2)
	equal(chart.events, [&"suspect", &"detect"])


func test_the_entries_are_current_as_soon_as_a_load_returns():
	for is_2d in [false, true]:
		var sentry: Node = guard_2d() if is_2d else guard()
		var board := {}
		sentry.get_parent().add_child(configure(APSBlackboard.new(), {blackboard = board}))
		var calm := APS.save_state()
		var thief: Node = player_2d() if is_2d else player()
		await until_state(sentry, thief, APS.STATE_TRACKED)
		var chase: PackedByteArray = sentry.save_state()
		APS.load_state(calm)
		equal([board.aps_state, board.aps_target], [APS.STATE_UNDETECTED, null])
		board.clear()
		sentry.load_state(chase)
		equal([board.aps_state, board.aps_target, board.size()], [APS.STATE_TRACKED, thief, 7])
		await clear_level()


func test_events_from_before_a_load_are_dropped():
	wire()
	var calm := ai.save_state()
	link.process_mode = PROCESS_MODE_DISABLED
	var thief := player()
	await until_state(ai, thief, APS.STATE_TRACKED)
	thief.position.y = -500
	ai.load_state(calm)
	link.process_mode = PROCESS_MODE_INHERIT
	await ticks(2)
	equal(chart.events, [])


func test_guards_that_share_a_blackboard_with_sections_keep_their_own_entries():
	for is_2d in [false, true]:
		var board := Sectioned.new()
		var links := []
		for metres in [0, 100]:
			var sentry: Node = (
				guard_2d({}, Vector2(0, metres * M)) if is_2d else guard({}, Vector3(metres, 0, 0))
			)
			links.append(configure(APSBlackboard.new(), {blackboard = board}))
			sentry.get_parent().add_child(links[-1])
		var thief: Node = player_2d() if is_2d else player()
		await until_state(links[0].perception, thief, APS.STATE_TRACKED)
		for case in [[links[1], null, APS.STATE_UNDETECTED], [links[0], thief, APS.STATE_TRACKED]]:
			var own := [&"aps_target", &"aps_state"].map(
				func(key): return board.entry_of(case[0], key)
			)
			equal(own, case.slice(1))
			case[0].blackboard = board
			equal([&"aps_target", &"aps_state"].map(board.get_value), own, "by default:")
		await clear_level()


func test_queries_that_share_a_blackboard_with_sections_keep_their_own_entries():
	var board := Sectioned.new()
	var home := {contexts = [context(&"Home", APS.CONTEXT_BLACKBOARD_VECTOR, &"home")]}
	var asked := among([3, 9], [nearest({context = &"Home"})], home)
	var queries := [asker(asked, {blackboard = board}), asker(asked, {blackboard = board})]
	board.set_value(&"home", Vector3(3, 0, 0))
	board.set_value(&"home", Vector3(9, 0, 0), str(queries[1].get_parent().get_instance_id()))
	for query in queries:
		await run(query)
	var spots := queries.map(func(query): return board.entry_of(query, &"Ai_TacticalTarget"))
	equal(spots, [Vector3(3, 0, 0), Vector3(9, 0, 0)])

	asked.contexts[0].key = &"aps_place"
	board.set_value(&"aps_place", Vector3(3, 0, 0))
	await run(queries[0])
	var results := queries.map(func(query): return board.entry_of(query, &"Ai_TacticalResult"))
	equal(results, [2, 1], "another guard's place is no context:")
	equal(board.get_value(&"Ai_TacticalResult"), 2)


func test_a_body_in_view_does_not_mask_a_later_noise():
	wire()
	var corpse := player(Vector3(0, 0, -5), {place_tag = &"Body"})
	await until(func(): return chart.board.aps_place != null)
	APS.emit_sound_at_location(Vector3(4, 0, 4), preset("sounds/thrown_object"))
	await seconds(3)
	equal(chart.board.aps_place, Vector3(4, 0, 4))
	await until(func(): return chart.board.aps_place != Vector3(4, 0, 4), 15.0)
	near(chart.board.aps_place, corpse.position, 1.0)
