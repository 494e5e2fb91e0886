extends "res://tests/2d/plane.gd"
## Meters and blackboards sleep while their AI has nothing in mind, and still show on every tick
## what they would show awake.


## A game's own blackboard, with a tick of its own.
class Own:
	extends APSBlackboard
	var tick_count := 0

	func _physics_process(_delta):
		tick_count += 1


## A game's own meter, with a frame of its own.
class OwnMeter:
	extends APSDetectionMeter
	var frame_count := 0

	func _process(_delta):
		frame_count += 1


## Compares two blackboards as a behaviour tree would read them, and two meters as they are drawn.
class Witness:
	extends Node
	var pairs: Array
	var differences := []
	var fullest := 0.0

	func _init():
		process_priority = 2000

	func _physics_process(_delta):
		if pairs[1][0].blackboard != pairs[1][1].blackboard:
			differences.append(pairs[1].map(func(part): return part.blackboard.duplicate()))
		pairs[1][1]._stop_sleeping.call_deferred()

	func _process(_delta):
		var shown: Array = pairs[0].map(func(it): return [it.get_fill(), it.get_mood()])
		if shown[0] != shown[1]:
			differences.append(shown)
		fullest = maxf(fullest, shown[0][0])
		pairs[0][1]._stop_sleeping()


var is_2d: bool
var ai: Node
var meter: OwnMeter
var board: Own
var witness: Witness


## Plays a story in 3D and in 2D, beside a second meter and blackboard that are kept awake.
func beside_waking_twins(story: Callable):
	for flat in [false, true]:
		is_2d = flat
		place(Camera3D.new(), Vector3(0, 2, 8))
		var settings := {profile = preset("stealth_guard").duplicate(true)}
		ai = guard_2d(settings) if is_2d else guard(settings)
		witness = Witness.new()
		witness.pairs = [[OwnMeter.new(), OwnMeter.new()], [Own.new(), Own.new()]]
		meter = witness.pairs[0][0]
		board = witness.pairs[1][0]
		for part in witness.pairs[0]:
			add_child(configure(part, {"perception_2d" if is_2d else "perception": ai}))
		for part in witness.pairs[1]:
			add_child(configure(part, {perception = ai, blackboard = {}}))
		add_child(witness)
		await until_asleep()
		await story.call()
		equal(witness.differences.slice(0, 1), [])
		await clear_level()


func is_asleep() -> bool:
	return not (meter.is_processing_internal() or board.is_physics_processing_internal())


func until_asleep():
	check(await until(is_asleep, 200.0), "the parts sleep")


func at(metres: float):
	return Vector2(metres * M, 0) if is_2d else Vector3(0, 0, -metres)


func thief_at(metres: float) -> Node:
	return player_2d(at(metres)) if is_2d else player(at(metres))


func until_shown(thief: Node):
	await until(func(): return board.blackboard.aps_can_see and meter.is_showing())
	equal(board.blackboard.aps_target, thief)


func test_they_wake_before_any_state_changes_and_sleep_again_after_the_chase():
	await beside_waking_twins(
		func():
			var thief := thief_at(14)
			await until(func(): return ai.get_confidence(thief) > 0.0)
			await ticks(1)
			equal(ai.get_state(thief), APS.STATE_UNDETECTED)
			check(meter.get_fill() > 0.0)
			await until_shown(thief)
			thief.position = at(-500)
			Engine.time_scale = 10.0
			await until_asleep()
			Engine.time_scale = 1.0
			equal([meter.get_fill(), board.blackboard.aps_target], [0.0, null])
			thief.position = at(4)
			await until_shown(thief)
	)


func test_a_place_wakes_them():
	await beside_waking_twins(
		func():
			ai.report_place(at(3), &"Noise", 0.3)
			await until(func(): return board.blackboard.aps_place != null)
			equal(board.blackboard.aps_place, at(3))
			ai.forget_all_targets()
			await until_asleep()
			equal(board.blackboard.aps_place, null)
	)


func test_a_load_wakes_them():
	await beside_waking_twins(
		func():
			var calm := APS.save_state()
			var thief := thief_at(4)
			await until_shown(thief)
			var chase := APS.save_state()
			thief.position = at(-500)
			APS.load_state(calm)
			await until_asleep()
			APS.load_state(chase)
			await ticks(1)
			check(meter.is_showing() and not is_asleep())
			await until(func(): return board.blackboard.aps_state == APS.STATE_LOST)
	)


func test_they_wake_for_a_guard_that_comes_back_into_play_or_gets_its_sight_back():
	await beside_waking_twins(
		func():
			var actor := ai.get_parent()
			var vision: APSVisionSense = ai.profile.vision
			var thief := thief_at(-500)
			for switch in [
				func(is_on): ai.enabled = is_on,
				func(is_on): (add_child if is_on else remove_child).call(actor),
				func(is_on): ai.profile.vision = vision if is_on else null,
			]:
				switch.call(false)
				thief.position = at(4)
				ai.forget_all_targets()
				await until_asleep()
				switch.call(true)
				await until_shown(thief)
	)


func test_they_wake_for_another_ai_and_after_a_time_out_of_the_tree():
	await beside_waking_twins(
		func():
			witness.process_mode = PROCESS_MODE_DISABLED
			[meter, board].map(remove_child)
			var thief := thief_at(4)
			await until_state(ai, thief, APS.STATE_TRACKED)
			[meter, board].map(add_child)
			await until_shown(thief)
			var other: Node = guard_2d({}, at(500)) if is_2d else guard({}, at(500))
			for chosen in [other, ai]:
				meter.set("perception_2d" if is_2d else "perception", chosen)
				board.perception = chosen
				if chosen == other:
					await until_asleep()
			await until_shown(thief)
	)


func test_a_games_own_callbacks_go_on_while_they_sleep():
	await beside_waking_twins(
		func():
			var before := [board.tick_count, meter.frame_count]
			await ticks(5)
			check(is_asleep())
			equal([board.tick_count - before[0], meter.frame_count - before[1]], [5, 5])
	)
