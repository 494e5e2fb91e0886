extends "res://tests/worlds/chunks.gd"
## `APS.shift_origin`, as a game with a floating origin calls it.

const OFFSET := Vector3(-1000, 20, 300)


## Shifts the level in the middle of APS's tick, before physics has heard of it.
class Shifter:
	extends Node3D
	var offset := Vector3.ZERO

	func get_aps_stance():
		if offset:
			get_parent().position += offset
			APS.shift_origin(offset)
			offset = Vector3.ZERO
		return APS.STANCE_AUTO


func shift():
	position += OFFSET
	APS.shift_origin(OFFSET)


func test_beliefs_and_memories_follow_with_no_signal():
	var ai := guard()
	var seen := player(Vector3(-2, 0, -5))
	var hidden := player(Vector3(3, 0, -10))
	await until_state(ai, hidden, APS.STATE_TRACKED)
	wall(Vector3(3, 0, -9))
	await until_state(ai, hidden, APS.STATE_LOST)
	ai.remember(APS.make_place_subject(Vector3(1, 0, 1), &"Door"), &"open")
	var changes := []
	ai.ai_state_changed.connect(func(target, _previous, state): changes.append([target, state]))
	shift()
	for lap in 2:
		near(ai.get_last_known_position(hidden), hidden.global_position)
		near(ai.get_last_known_position(seen), seen.global_position)
		await seconds(0.4)
	equal(changes, [])
	check(ai.has_memory_of(APS.make_place_subject(Vector3(1, 0, 1) + OFFSET, &"Door")))


func test_a_search_goes_on_where_the_ground_has_gone():
	region(grid(20, 2))
	var ai := listener()
	await team([ai], Vector3(0, 0, 8), {target_speed = 0})
	await begin()
	await seconds(1)
	var point := search.next_point(ai)
	var peak := Array(search.get_cell_probabilities()).max() as float
	var likeliest := search.get_cell_positions()[search.get_cell_probabilities().find(peak)]
	shift()
	near(search.next_point(ai), point + OFFSET)
	for lap in 2:
		near(total_near(Vector3(0, 0, 8) + OFFSET, 3), 1.0, 0.01)
		near(search.get_probability_at(likeliest + OFFSET), peak, 0.01)
		await settle()
	equal(endings, [])


func test_queries_their_contexts_results_and_claims_follow():
	region(grid(20, 2))
	await settle()
	var tests := [nearest({context = &"Goal"}), criterion("Unclaimed")]
	var asked := question(generator("Ring"), tests)
	var first := asker(asked, {claim_cover = true})
	var second := asker(asked)
	for query in [first, second]:
		query.set_context(&"Goal", Vector3(6, 0, 0))
	var claimed := (await run(first)).best_position
	var free := (await run(second)).best_position
	var id := APS.submit_query(asked, second.get_parent(), {Goal = Vector3(6, 0, 0)})
	await ticks(2)
	APS.query_budget = 20
	var results := results_of(second)
	second.run_query()
	await ticks(3)
	shift()
	near(first.get_last_result_position(), claimed + OFFSET)
	near(APS.get_query_result(id).best_position, free + OFFSET)
	while results.is_empty():
		OS.delay_msec(3)
		await ticks(1)
	near(results[0].best_position, free + OFFSET, 0.01)
	check(free.distance_to(claimed) > 0.5, "the claim held nothing")


func test_a_bad_offset_moves_nothing():
	var ai := guard()
	var thief := player()
	await until_state(ai, thief, APS.STATE_DETECTED)
	await one_error(["APS.shift_origin", "finite"], APS.shift_origin.bind(Vector3.INF))
	near(ai.get_last_known_position(thief), thief.position)


func test_a_guard_does_not_see_past_a_wall_in_a_series_of_quick_shifts():
	var sightings := []
	guard().ai_see.connect(func(target, _confidence, _distance): sightings.append(target))
	var thief: Node3D = place(Shifter.new(), Vector3(0, 0, -6))
	thief.add_child(APSTarget.new())
	wall(Vector3(0, 0, -4))
	# The guard then looks on every tick.
	Engine.time_scale = 15
	for gap in [1, 2, 3, 4]:
		await ticks(10)
		for lap in 8:
			thief.offset = Vector3(20 if lap % 2 else -20, 0, 0)
			await ticks(gap)
			equal(thief.offset, Vector3.ZERO, "the shift that is still to come:")
	equal(sightings, [])


## A kinematic body takes its new place only in the next physics step.
func test_a_door_blocks_sight_where_it_is_in_a_world_that_shifts_far_on_every_frame():
	var ai := guard()
	var thief := player(Vector3(0, 0, -6))
	var door: AnimatableBody3D = place(AnimatableBody3D.new(), Vector3(0, 0, -4))
	door.sync_to_physics = false
	add_box(door, Vector3(0, 1.5, 0), Vector3(4, 3, 0.2))
	wall(Vector3(-20, 0, -2))
	var race := func(frame: Signal):
		for lap in 120:
			await frame
			position.x += 20
			APS.shift_origin(Vector3(20, 0, 0))
	for frame in [get_tree().process_frame, get_tree().physics_frame]:
		await race.call(frame)
		equal(ai.get_confidence(thief), 0.0)
	door.position.x = 20
	await race.call(get_tree().process_frame)
	equal(ai.get_state(thief), APS.STATE_TRACKED)


func test_a_guard_sees_in_a_world_that_shifts_on_every_tick():
	var ai := guard()
	var thief := player()
	for tick in 120:
		position.x += 0.1
		APS.shift_origin(Vector3(0.1, 0, 0))
		await ticks(1)
	equal(ai.get_state(thief), APS.STATE_TRACKED)
	near(ai.get_last_known_position(thief), thief.global_position)


func test_a_search_waits_for_its_own_ground_through_two_quick_shifts():
	region(grid(80, 1), Vector3(300, 0, 0))
	region(grid(20, 2))
	await team([listener()], Vector3(0, 0, 8), {target_speed = 0})
	await begin()
	for lap in 2:
		shift()
		await ticks(2)
	await settle()
	await seconds(1)
	equal(endings, [])
	near(total_near(Vector3(0, 0, 8) + 2 * OFFSET, 3), 1.0, 0.01)
