extends "res://tests/demo/heist_run.gd"
## Each thing that the thief can use, and what the compound does about it.

## Facing the west lamp, from the edge of its light.
const AT_THE_LAMP := {WestGuard = [-11.0, -0.5, NORTH]}
const IN_THE_OPEN := {WestGuard = [-8.5, 0.0, NORTH]}


func test_a_lamp_goes_out_and_the_gem_with_it():
	await stage(-12, -6)
	await seconds(0.2)
	equal(label("Light"), "Lit")
	equal(label("Prompt"), "E or pad X: Switch off")
	await hands.tap(KEY_E)
	equal(label("Light"), "Dark")
	near(thief.get_light(), heist.MOONLIGHT)


func test_darkness_hides_what_lamplight_gives_away():
	await stage(-10.5, -7, {WestGuard = [-10.0, 1.0, NORTH]})
	part("WestLamp").get_node("Light").hide()
	await seconds(4.0)
	check(not heist.is_alarmed, "not detected in the dark")
	part("WestLamp").get_node("Light").show()
	await until(func(): return heist.is_alarmed, 3.0)


func test_a_guard_switches_a_lamp_on_again():
	await stage(-14.4, 8, AT_THE_LAMP)
	part("WestLamp").is_on = false
	await until_task(west, APS.TASK_INVESTIGATE)
	await until(func(): return part("WestLamp").is_on)
	check(west.position.distance_to(part("WestLamp").position) < 2.0, "by hand")
	await seconds(2.0)
	equal(said, ["Who put that out?", "Lights on."])
	await seconds(5.0)
	part("WestLamp").is_on = false
	check(await until(func(): return part("WestLamp").is_on, 15.0), "and a second time")


func test_grass_hides_only_a_crouching_thief():
	await stage(-14.4, 8, {WestGuard = [-11.5, -1.5, WEST]})
	hands.hold(KEY_C)
	await seconds(0.5)
	thief.position = Vector3(-14, 0, -1.5)
	await seconds(3.0)
	equal(west.perception.get_confidence(thief), 0.0)
	hands.hold(KEY_C, false)
	await until(func(): return west.perception.can_see(thief), 1.0)


func test_the_window_stops_feet_but_can_be_climbed():
	await stage(-6.5, -6.2)
	hands.hold(KEY_D)
	await seconds(1.0)
	hands.hold(KEY_D, false)
	check(thief.position.x < -5.0, "still outside")
	await hands.tap(KEY_E)
	await until(func(): return not thief.is_climbing())
	near(thief.position, Vector3(-4.1, 0, -6.2), 0.05)


func test_a_guard_sees_through_the_window_but_not_under_it():
	await stage(-4.3, -6.2, {WestGuard = [-8.0, -6.2, EAST]})
	await until(func(): return west.perception.can_see(thief), 1.0)
	hands.hold(KEY_C)
	await until(func(): return not west.perception.can_see(thief), 2.0)
	equal(west.perception.explain(thief).get_blocker(&"vision"), APS.BLOCKER_OCCLUDED)


func test_a_can_lands_at_the_pointer_and_draws_a_guard():
	await stage(-8.5, 8.5, IN_THE_OPEN)
	var aim := Vector3(-9, 0, 4)
	await hands.click(aim)
	await until_task(west, APS.TASK_INVESTIGATE)
	await until(func(): return west.brain.get_speed() > 0.0, 0.2)
	near(west.brain.get_move_target(), aim, 0.5)
	equal(west.perception.get_state(thief), APS.STATE_UNDETECTED)
	equal(label("Cans"), "Cans: 4")
	await until(func(): return west.position.distance_to(aim) < 2.0)


func test_the_mark_stops_where_a_wall_would_stop_a_can():
	await stage(-8, -3.5)
	await hands.click(Vector3(0, 0, -3.5))
	near(heist.cans.get_node("Aim").global_position, Vector3(-5.2, 0, -3.5), 0.1)
	near((await heist.cans.landed).x, -5.35, 0.2)


func test_the_third_can_fools_nobody():
	var posts := {
		WestGuard = [-8.5, 0.0, SOUTH],
		YardGuard = [-7.0, 0.0, SOUTH],
		VaultGuard = [11.0, -3.0, EAST]
	}
	await stage(-9, -9, posts)
	hands.hold(KEY_C)
	for can in 2:
		await hands.click(Vector3(-8, 0, -3))
		await until_task(west, APS.TASK_INVESTIGATE)
		await until_task(west, APS.TASK_PATROL, 20.0)
		await seconds(3.5)
	await hands.click(Vector3(-8, 0, -3))
	await until(func(): return "Another can. Nice try." in said)
	await seconds(1.0)
	equal([west.brain.get_task(), yard.brain.get_task()], [APS.TASK_PATROL, APS.TASK_PATROL])
	equal(part("VaultGuard").perception.recall_tag(heist.squad, &"can").count, 3, "by radio:")


func test_the_cans_run_out():
	await stage(-8.5, 8.5)
	for can in 7:
		await hands.tap(KEY_Q)
	equal(heist.cans.find_children("*", "RigidBody3D", false, false).size(), 5)
	equal(label("Cans"), "Cans: 0")


func test_a_guard_that_a_can_hits_takes_cover():
	await stage(-8.5, 5, IN_THE_OPEN)
	await hands.click(west.position)
	await until_task(west, APS.TASK_HELD)
	await until(
		func(): return west.is_ducking and west.position.distance_to(Vector3(-8.5, 0, 0)) > 1
	)
	await get_tree().physics_frame
	var line := PhysicsRayQueryParameters3D.create(
		thief.position + Vector3.UP * 1.55, west.position + Vector3.UP * 0.6, 1
	)
	check(not get_world_3d().direct_space_state.intersect_ray(line).is_empty(), "behind something")
	await until(func(): return west.brain.get_task() != APS.TASK_HELD)
	check(not west.is_ducking, "he stands up")
	await ticks(2)
	check(west.brain.get_task() in [APS.TASK_CHASE, APS.TASK_SEARCH], "and comes for the thief")


func test_after_two_escapes_a_guard_tries_the_first_hiding_place():
	await stage(-14.4, 8, {WestGuard = [-10.6, 3.0, NORTH]})
	west.brain.move_body = false
	var places := [Vector3(-10.6, 0, -2.5), Vector3(-9, 0, -4)]
	west.position = Vector3(-10, 0, 0.5)
	for place in places:
		west.perception.forget_target(thief)
		thief.position = place
		await until(func(): return west.perception.get_state(thief) == APS.STATE_TRACKED)
		thief.position = Vector3(-14.4, 0, 8)
		await until(func(): return west.brain.get_task() != APS.TASK_CHASE)
		await seconds(4.0)
	equal(said.back(), "I know where you hide.")
	near(west.brain.get_move_target(), places[0], 0.1)


func test_the_dog_smells_from_upwind_only_and_its_bark_brings_a_guard():
	await stage(16.5, 5, {Dog = [13.5, 5.0, NORTH], YardGuard = [-2.0, 0.0, WEST]})
	await seconds(5.0)
	equal(said, [], "downwind:")
	thief.position = Vector3(10, 0, 5)
	await until(func(): return "Woof! Woof!" in said)
	equal(said.slice(0, 3), ["Sniff, sniff.", "Grrr...", "Woof! Woof!"], "a fair warning:")
	await until_task(yard, APS.TASK_CHASE, 1.0)


func test_the_dog_follows_the_trail_of_a_thief_who_has_gone():
	await stage(13, 5, {Dog = [13.5, 3.5, NORTH]})
	var dog: Node3D = part("Dog")
	dog.perception.enabled = false
	for step in 110:
		thief.position.x -= 0.1
		await ticks(1)
	dog.perception.enabled = true
	await until(func(): return dog.position.x < 10)
	equal([said, dog.perception.get_state(thief)], [["Sniff, sniff."], APS.STATE_UNDETECTED])


func test_the_camera_calls_the_guards():
	await stage(4.2, -0.5, {SecurityCamera = null, WestGuard = [-8.5, 0.0, WEST]})
	await until_task(west, APS.TASK_CHASE, 15.0)
	equal(said, ["Intruder at the front door.", "On my way!"])


func test_the_radio_passes_on_a_belief_and_not_the_truth():
	await stage(-11, -4, AT_THE_LAMP.merged({YardGuard = [7.0, 6.0, EAST]}))
	await until_task(yard, APS.TASK_CHASE)
	equal(yard.perception.get_belief_data(thief).last_sense, &"report")
	thief.position = Vector3(17, 0, -9)
	await seconds(2.0)
	near(yard.perception.get_last_known_position(thief), Vector3(-11, 0, -4), 0.1)
	check(yard.position.x < 3.0, "he runs to where the thief was")


func test_a_search_that_finds_nobody_ends():
	await stage(-11, -4, AT_THE_LAMP)
	await until_task(west, APS.TASK_CHASE)
	thief.position = Vector3(17, 0, -9)
	await until_task(west, APS.TASK_SEARCH)
	await ticks(2)
	equal(label("Alarm"), "Searching")
	await until_task(west, APS.TASK_PATROL, 40.0)
	await ticks(2)
	equal(label("Alarm"), "All quiet")
