extends "res://tests/support/stage.gd"
## Touch, wired by itself and reported by hand.


func _area(parent: Node, at := Vector3.UP) -> Area3D:
	var area := Area3D.new()
	add_box(area, Vector3.ZERO, Vector3(2, 2, 2))
	return place(area, at, parent)


func test_a_character_walking_into_a_plain_guard_is_felt_once():
	ground()
	var ai := guard()
	var heard := SignalLog.new(ai)
	var stranger := body(Vector3(0, 0, 2))
	await walk(stranger, Vector3(0, -0.2, -4.5), 1)
	equal(heard.count("ai_feel"), 1)
	var felt := heard.last("ai_feel")
	equal([felt.instigator, felt.contact_type], [stranger, APS.CONTACT_BUMP])
	near(felt.strength, 0.75, 0.02)
	equal(heard.last("ai_detect").sense, &"touch")
	near(ai.get_last_known_position(stranger), stranger.position, 0.01)


func test_an_idle_bodys_old_collision_is_not_felt_again():
	var ai := with_sense("touch")
	var heard := SignalLog.new(ai)
	var thief := player(Vector3(0, 0, 1))
	await walk(thief, Vector3(0, 0, -1), 1)
	near(heard.last("ai_feel").strength, 0.4)
	var touched_at := thief.position
	thief.position.x = 9
	await until_state(ai, thief, APS.STATE_LOST)
	equal(heard.count("ai_feel"), 1)
	near(heard.last("ai_lost").last_known, touched_at, 0.01)
	equal(ai.get_loss_reason(thief), APS.LOSS_SENSOR_DROPOUT)


func test_the_ai_walking_into_a_target_feels_it_and_a_wall_is_nobody():
	ground()
	var ai := with_sense("touch")
	var heard := SignalLog.new(ai)
	wall(Vector3(0, 0, -1))
	var crate := ball(Vector3(0, 1, 1))
	crate.set_meta(&"aps_instigator", player(Vector3(20, 0, 0)))
	crate.freeze = true
	await walk(ai.get_parent(), Vector3(0, -1, -3), 0.7)
	await walk(ai.get_parent(), Vector3(0, -1, 3), 0.7)
	equal(heard.entries, [])
	var thief := player(ai.get_parent().position + Vector3(2, 0, 0))
	await walk(ai.get_parent(), Vector3(3, 0, 0), 0.6)
	equal(heard.count("ai_feel"), 1)
	equal(heard.last("ai_feel").instigator, thief)
	near(heard.last("ai_feel").strength, 0.5, 0.02)


func test_a_thrown_body_gives_its_thrower_away():
	var ai := with_sense("touch")
	var heard := SignalLog.new(ai)
	var thief := player(Vector3(0, 0, 9))
	ball(Vector3(0, 1, 8), Vector3(0, 0, -7)).set_meta(&"aps_instigator", thief)
	await seconds(1.4)
	equal(heard.count("ai_feel"), 1)
	var felt := heard.last("ai_feel")
	equal([felt.get("instigator"), felt.get("contact_type")], [thief, APS.CONTACT_COLLISION])
	near(felt.get("strength"), 0.7, 0.02)
	equal(ai.get_last_known_position(thief), thief.position)


func test_a_stray_body_is_felt_but_is_only_a_place():
	var ai := with_sense("touch")
	var heard := SignalLog.new(ai)
	var stone := ball(Vector3(0, 1, 2), Vector3(0, 0, -5))
	await seconds(0.6)
	equal(heard.last("ai_feel").get("instigator"), stone)
	equal(heard.last("ai_place_changed").get("tag"), &"Touch")
	equal(heard.story(), [])
	equal([stone.contact_monitor, stone.max_contacts_reported], [false, 0])


func test_a_rigid_ai_feels_what_it_runs_into_and_warns_if_it_cannot():
	var thief := player(Vector3(0, 0, -2))
	var drone := ball(Vector3(0, 1, 0), Vector3(0, 0, -5))
	configure(drone, {contact_monitor = true, max_contacts_reported = 4})
	var heard := SignalLog.new(place(APSPerception.new(), Vector3.ZERO, drone))
	await seconds(0.6)
	equal(heard.last("ai_feel").get("instigator"), thief)
	place(APSPerception.new(), Vector3.ZERO, ball(Vector3(9, 1, 0)))
	await one_error(["contact_monitor"], seconds.bind(0.5))


func test_an_overlap_is_a_held_grab_only_when_asked():
	var ai := with_sense("touch")
	var heard := SignalLog.new(ai)
	_area(ai.get_parent())
	var thief := player(Vector3(0, 0, 1))
	await seconds(0.5)
	equal(heard.entries, [])
	ai.profile.touch.auto_wire_overlap_as_grab = true
	await seconds(3)
	equal(heard.count("ai_feel"), 1)
	equal(heard.last("ai_feel").contact_type, APS.CONTACT_GRAB)
	near(ai.get_confidence(thief), 0.9)
	thief.position.z = 9
	await until_state(ai, thief, APS.STATE_LOST)


func test_auto_wiring_can_be_switched_off():
	var heard := SignalLog.new(with_sense("touch", {auto_wire_touch_events = false}))
	await walk(player(Vector3(0, 0, 1)), Vector3(0, 0, -3), 0.5)
	equal(heard.entries, [])


func test_reported_contacts():
	var ai := with_sense("touch")
	var heard := SignalLog.new(ai)
	var thief := player()
	await seconds(0.2)
	ai.report_touch_contact_with_impulse(thief, Vector3(0, 3, 4), Vector3(1, 2, 3))
	await ticks(1)
	near(ai.get_confidence(thief), 0.5)
	equal(ai.get_last_known_position(thief), Vector3(1, 2, 3))
	ai.report_touch_contact(thief, APS.CONTACT_GRAB, 0.4, true)
	await glide(thief, Vector3(1, 0, 0), 3)
	near(ai.get_confidence(thief), 0.9)
	near(ai.get_last_known_position(thief), thief.position, 0.11)
	ai.end_touch_contact(thief)
	await until_state(ai, thief, APS.STATE_LOST)
	equal(heard.count("ai_feel"), 2)
	var unknown := ai.report_touch_contact.bind(thief, 9, 0.5)
	await one_error(["report_touch_contact", "APS.CONTACT_"], unknown)


func test_a_trap_does_not_follow_whoever_laid_it():
	var ai := with_sense("touch", {auto_wire_overlap_as_grab = true})
	var thief := player(Vector3(0, 0, 40))
	var trap := _area(self)
	trap.set_meta(&"aps_instigator", thief)
	ai.report_touch_contact(trap, APS.CONTACT_GRAB, 0.8, true)
	await seconds(0.2)
	await glide(thief, Vector3(5, 0, 0), 2)
	var belief := ai.get_belief_data(thief)
	equal([belief.position, belief.velocity], [Vector3(0, 0, 40), Vector3.ZERO])
	equal(belief.state, APS.STATE_TRACKED)


func test_a_projectile_that_frees_itself_on_impact_is_felt():
	var heard := SignalLog.new(with_sense("touch"))
	var archer := player(Vector3(0, 0, 9))
	var arrow := body(Vector3(0, 0, 2))
	arrow.set_meta(&"aps_instigator", archer)
	await seconds(0.2)
	arrow.velocity = Vector3(0, 0, -12)
	await get_tree().physics_frame
	while not arrow.move_and_slide():
		await get_tree().physics_frame
	arrow.queue_free()
	await seconds(0.2)
	equal(heard.of("ai_feel").map(func(felt): return felt.instigator), [archer])


func test_a_touch_or_hit_from_something_freed_at_once_leaves_a_place():
	var ai := guard({profile = profile({touch = sense("touch"), damage = sense("damage")})})
	var heard := SignalLog.new(ai)
	var bullet := body(Vector3(0, 0, 3))
	ai.report_touch_contact(bullet, APS.CONTACT_COLLISION, 0.9)
	ai.report_damage(bullet, 80)
	bullet.free()
	await seconds(0.3)
	equal(ai.get_place_beliefs().map(func(spot): return spot.tag), [&"Touch", &"Damage"])
	equal([heard.story(), heard.count("ai_awareness_changed")], [[], 0])


func test_two_plain_guards_that_bump_do_not_hunt_each_other():
	var logs := [guard(), guard({}, Vector3(0, 0, 1))].map(func(ai): return SignalLog.new(ai))
	await walk(get_child(1), Vector3(0, 0, -2), 0.5)
	equal(logs.map(func(heard): return [heard.count("ai_feel"), heard.story()]), [[1, []], [1, []]])
