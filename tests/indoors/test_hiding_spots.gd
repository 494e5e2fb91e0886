extends "res://tests/search/searching.gd"
## Hiding spots, searches that look in them, and searches from a place.

## Never replace this file.
const GOLDEN := "res://tests/memory/golden/version_4.save"

var lockers: Array[APSHidingSpot] = []


## Five hollow lockers against a thin wall, with ground behind that too. None is turned to the room.
func locker_room():
	wall(Vector3(0, 0, -10), Vector3(20, 3, 0.1))
	lockers.clear()
	for index in 5:
		var case: StaticBody3D = place(StaticBody3D.new(), Vector3(2 * index - 4, 0, -9.55))
		case.name = "Locker%d" % index
		for side in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
			add_box(case, Vector3.UP + side * 0.38, Vector3(0.8, 2, 0.8) - side.abs() * 0.76)
		lockers.append(place(APSHidingSpot.new(), Vector3.ZERO, case))
	bake()


func hide_in(locker: APSHidingSpot):
	thief.position = locker.global_position
	check(locker.enter(thief))


func chances() -> Array:
	return lockers.map(func(locker): return search.get_probability_at(locker.global_position))


## Walks a searcher for one tick, and has it inspect the spot that it has come to.
func walk_and_inspect(ai: APSPerception) -> Node3D:
	await walk_the_team([ai], 1.0 / 60)
	return search.get_hiding_spot(ai).inspect(ai) if search.is_at_hiding_spot(ai) else null


func test_a_search_finds_a_player_in_any_of_five_lockers_and_cannot_tell_which():
	var at_first := []
	for index in 5:
		locker_room()
		var ai := guard()
		await team([ai], Vector3(0, 0, -5))
		hide_in(lockers[index])
		await begin()
		await seconds(1)
		at_first.append(chances())
		var found: Node3D
		while search.is_searching() and not found:
			found = await walk_and_inspect(ai)
		await ticks(2)
		equal([found, endings.pop_back()], [thief, true])
		equal(lockers[index].get_occupant(), null)
		equal(ai.get_state(thief), APS.STATE_DETECTED)
		check(ai.global_position.z > -9.5, "inspected from the room")
		await clear_level()
	check(at_first[0].min() > 0.03, str(at_first[0]))
	for story in at_first:
		for index in 5:
			near(story[index], at_first[0][index], 1e-4)


func test_a_guard_who_saw_the_player_get_in_goes_straight_there():
	locker_room()
	var ai := guard()
	await team([ai])
	var signals := SignalLog.new(ai)
	thief.position = lockers[3].global_position + Vector3.BACK
	await until(func(): return ai.can_see(thief) and ai.get_state(thief) == APS.STATE_TRACKED)
	hide_in(lockers[3])
	await until_state(ai, thief, APS.STATE_LOST)
	equal(
		[ai.get_loss_reason(thief), signals.last("ai_lost").cover], [APS.LOSS_OCCLUDED, lockers[3]]
	)
	await begin()
	await seconds(0.5)
	equal(search.get_hiding_spot(ai), lockers[3])
	check(chances()[3] > 0.85, str(chances()))


func test_a_spot_with_no_walls_hides_from_sight_and_touch_but_not_from_ears_or_a_nose():
	var bush: APSHidingSpot = place(APSHidingSpot.new(), Vector3(0, 0, -2))
	var ai := guard()
	var dog := guard({profile = preset("guard_dog")}, Vector3(1, 0, 0))
	thief = player(bush.position)
	check(bush.enter(thief.get_node("APSTarget")))
	await walk(ai.get_parent(), Vector3.FORWARD, 2.0)
	equal(ai.get_state(thief), APS.STATE_UNDETECTED)
	check("APSHidingSpot is in the way" in str(ai.explain(thief)), str(ai.explain(thief)))
	check(dog.explain(thief).get_reading(&"smell") > 0.5)
	APS.emit_sound(thief, preset("sounds/footstep"))
	await until_state(ai, thief, APS.STATE_SUSPECTED)
	bush.leave(thief)
	await until(ai.can_see.bind(thief))


func test_a_spot_holds_one_and_either_may_be_freed():
	var spot: APSHidingSpot = place(APSHidingSpot.new())
	var first := player()
	var second := player()
	equal([spot.enter(first), spot.enter(second)], [true, false])
	spot.leave(second)
	equal(spot.get_occupant(), first)
	first.free()
	equal(spot.get_occupant(), null)
	check(spot.enter(second))
	var ai := guard()
	await seconds(0.5)
	check(not ai.can_see(second))
	spot.free()
	await until(ai.can_see.bind(second))


func test_a_spot_that_is_not_inspected_is_left_after_three_seconds():
	locker_room()
	var ai := guard({}, Vector3(0, 0, -8.4))
	await team([ai], Vector3(0, 0, -7))
	await begin()
	while (
		not search.get_hiding_spot(ai) or search.next_point(ai).distance_to(ai.global_position) > 1
	):
		await walk_the_team([ai], 0.05)
	var spot := search.get_hiding_spot(ai)
	await seconds(2.3)
	equal(search.get_hiding_spot(ai), spot)
	await seconds(1.2)
	check(
		search.get_hiding_spot(ai) != spot and search.get_probability_at(spot.global_position) > 0
	)


func test_a_spot_that_is_moved_takes_its_searcher_along():
	bake()
	var spot: APSHidingSpot = place(APSHidingSpot.new(), Vector3(0, 0, -8))
	var ai := guard()
	await team([ai], spot.position)
	await begin()
	await until(func(): return search.get_hiding_spot(ai) == spot)
	spot.position.x = 6
	await seconds(0.6)
	near(search.next_point(ai), spot.position, 1.0)


func test_a_search_from_a_body_ends_on_anyone_hostile():
	bake()
	var ai := guard({team = &"guards"})
	await team([ai])
	ai.forget_all_targets()
	player(Vector3(1, 0, -3), {team = &"guards"})
	search.begin_at(Vector3(8, 0, 8))
	await seconds(1)
	check(search.is_searching() and search.get_target() == null)
	near(total_near(Vector3(8, 0, 8), 6), 1.0)
	player(Vector3(0, 0, -4))
	await until(func(): return not search.is_searching())
	equal(endings, [true])
	search.remove_searcher(ai)
	await one_error(["APSSearch.begin_at", "add_searcher"], search.begin_at.bind(Vector3.ZERO))


## A guard who has heard the thief from round the end of the wall, in a world with acoustics.
func scene_to_save() -> APSPerception:
	locker_room()
	add_child(APSAcoustics.new())
	var ai := guard({persistent_id = &"patrol"}, Vector3(8, 0, -8))
	await team([ai])
	thief.get_node("APSTarget").persistent_id = &"thief"
	return ai


func check_loaded(ai: APSPerception):
	equal(lockers[2].get_occupant(), thief)
	check(search.is_searching() and search.get_target() == null)
	near(ai.get_last_sound().heard_from * Vector3(1, 0, 1), Vector3(10, 0, -10), 0.3)
	await seconds(0.5)
	equal(chances().map(func(chance): return chance > 0), [true, false, true, true, true])


func test_hiding_a_search_from_a_place_and_the_last_sound_are_saved():
	var ai := await scene_to_save()
	thief.position = Vector3(8, 0, -12)
	APS.emit_sound(thief, preset("sounds/sprint"))
	await seconds(0.5)
	ai.forget_all_targets()
	hide_in(lockers[2])
	search.begin_at(Vector3(0, 0, -5))
	await seconds(1)
	lockers[1].inspect(ai)
	var bytes := APS.save_state()
	lockers[2].leave(thief)
	search.stop()
	equal(APS.load_state(bytes), OK)
	await check_loaded(ai)


func test_the_golden_save_opens_whole():
	var ai := await scene_to_save()
	equal(APS.load_state(FileAccess.get_file_as_bytes(GOLDEN)), OK)
	await check_loaded(ai)


func test_a_spot_that_reports_its_move_before_the_origin_shifts_is_not_moved_twice():
	locker_room()
	await team([guard()], Vector3(0, 0, -5))
	for node in get_children():
		if node is Node3D:
			node.position.x += 3
	lockers.map(func(locker): locker.force_update_transform())
	APS.shift_origin(Vector3(3, 0, 0))
	await settle()
	await begin()
	await seconds(1)
	check(chances().all(func(chance): return chance > 0.03), str(chances()))
