extends "res://tests/demo/heist_run.gd"
## The heist's rules and controls.

const AT_THE_LAMP := {WestGuard = [-11.0, 0.0, NORTH]}


func test_being_caught_ends_the_game():
	await stage(-11, -4, AT_THE_LAMP)
	await until(func(): return part("WestGuard").get_node("Meter").is_showing())
	await until(func(): return heist.is_over)
	equal(endings, [false])
	equal(label("Verdict"), "Caught")
	var place := thief.position
	hands.hold(KEY_W)
	await seconds(0.5)
	equal(thief.position, place, "the thief is held:")


func test_the_van_waits_for_the_jewel():
	await stage(3.6, -7.9)
	var van: Vector3 = part("Getaway").position
	thief.position = van
	await seconds(0.5)
	equal(endings, [])
	thief.position = Vector3(3.6, 0, -7.9)
	await hands.tap(KEY_E)
	equal(label("Goal"), "Get back to the van")
	thief.position = van
	await ticks(2)
	equal(endings, [true])


func test_a_load_undoes_a_capture_and_all_that_led_to_it():
	await stage(-14.4, 8, AT_THE_LAMP)
	await hands.tap(KEY_F5)
	await hands.tap(KEY_Q)
	part("DoorLamp").is_on = false
	heist.loot.is_taken = true
	thief.position = Vector3(-11, 0, -4)
	await until(func(): return heist.is_over)
	await hands.tap(KEY_F9)
	await seconds(2.0)
	check(not heist.is_over and not heist.hud.get_node("%Ending").visible, "play goes on")
	near(thief.position, Vector3(-14.4, 0, 8))
	near(west.position, Vector3(-11, 0, 0), 0.1)
	equal(
		[west.brain.get_task(), west.perception.get_state(thief)],
		[APS.TASK_PATROL, APS.STATE_UNDETECTED]
	)
	equal([part("DoorLamp").is_on, heist.cans.left, heist.alarms], [true, 5, 0])
	equal(label("Goal"), "Steal the jewel")


func test_a_search_and_a_grudge_are_loaded_into_a_new_game():
	await stage(-11, -4, AT_THE_LAMP)
	west.tally(&"can")
	await until_task(west, APS.TASK_CHASE)
	thief.position = Vector3(17, 0, -9)
	await until_task(west, APS.TASK_SEARCH)
	await hands.tap(KEY_F5)
	# With physics on its own thread, a body that is added during a tick cannot move in it.
	await ticks(1)
	heist.free()
	await stage(-14.4, 8, AT_THE_LAMP)
	await hands.tap(KEY_F9)
	await seconds(1.0)
	equal([west.brain.get_task(), heist.search.is_searching()], [APS.TASK_SEARCH, true])
	near(west.perception.get_last_known_position(thief), Vector3(-11, 0, -4), 0.1)
	equal(west.tally(&"can"), 2)


func test_a_missing_or_damaged_save_changes_nothing():
	await stage(-14.4, 8)
	await hands.tap(KEY_F9)
	equal(label("Line"), "No save yet.")
	await hands.tap(KEY_F5)
	var bytes := FileAccess.get_file_as_bytes(heist.quick_save.path)
	bytes[-8] ^= 0xFF
	FileAccess.open(heist.quick_save.path, FileAccess.WRITE).store_buffer(bytes)
	await hands.go(-13, 8)
	await one_error(["load_state"], hands.tap.bind(KEY_F9))
	equal(label("Line"), "The save is damaged.")
	near(thief.position, Vector3(-13, 0, 8), 0.4)


func test_a_key_toggles_the_debug_view():
	await stage(-14.4, 8)
	for is_drawn in [true, false]:
		await hands.tap(KEY_F3)
		equal(APS.debug_draw, is_drawn)


func test_a_gamepad_does_everything():
	await stage(-13, -7)
	hands.uses_pad = true
	await hands.tap(KEY_F5)
	hands.hold(KEY_C)
	await hands.go(-12, -6)
	check(thief.is_crouched)
	await hands.tap(KEY_E)
	check(not part("WestLamp").is_on)
	hands.tilt(JOY_AXIS_RIGHT_X, Vector2.DOWN)
	await hands.tap(KEY_Q)
	hands.tilt(JOY_AXIS_RIGHT_X, Vector2.ZERO)
	check((await heist.cans.landed).z > 0.0, "the can goes where the right stick points")
	await hands.tap(KEY_F3)
	check(APS.debug_draw)
	await hands.tap(KEY_F9)
	near(thief.position, Vector3(-13, 0, -7))
