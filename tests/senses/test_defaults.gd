extends "res://tests/support/people.gd"
## A sense that has just been made is as good as the default guard's.


func test_a_new_vision_sense_sees_under_a_lamp_and_at_arms_length_as_no_profile_does():
	APS.ambient_light = 0
	lamp("OmniLight3D", Vector3(0, 2, -8), {light_energy = 3})
	for at in [Vector3(0, 0, -8), Vector3(0.4, 0, -0.7)]:
		var thief := player(at)
		var both := [guard(), guard({profile = profile({vision = APSVisionSense.new()})})]
		await seconds(4)
		equal(both.map(has_detected.bind(thief)), [true, true], str(at))
		thief.free()


func test_every_preset_and_no_profile_notice_an_arrow_in_the_back():
	var files := Array(DirAccess.get_files_at("res://addons/aps/presets"))
	var profiles := files.map(func(file): return preset(file.get_basename())) + [null]
	equal(profiles.size(), 7)
	var archer := player(Vector3(0, 0, 60))
	for chosen in profiles:
		var ai := guard({profile = chosen})
		await ticks(3)
		ai.report_damage(archer, 1.0)
		await ticks(3)
		equal(ai.get_state(archer), APS.STATE_SUSPECTED, str(chosen))


func test_a_hit_right_after_an_actor_gets_its_script_is_felt():
	var ai := guard()
	var felt := SignalLog.new(ai)
	await seconds(1)
	var script: GDScript = configure(
		GDScript.new(), {source_code = "extends CharacterBody3D\nsignal damaged(by, amount)"}
	)
	script.reload()
	ai.get_parent().set_script(script)
	ai.get_parent().damaged.emit(player(Vector3(0, 0, 9)), 10)
	await ticks(4)
	equal(felt.count("ai_damaged"), 1)


func test_so_is_one_on_the_tick_after_it_adds_a_user_signal():
	var ais := range(30).map(func(index): return guard({}, Vector3(index, 0, 0)))
	await seconds(1)
	ais.map(func(ai): ai.get_parent().add_user_signal("damaged"))
	var logs := ais.map(func(ai): return SignalLog.new(ai))
	await ticks(1)
	ais.map(func(ai): ai.get_parent().emit_signal("damaged", null, 10))
	await ticks(2)
	equal(logs.filter(func(felt): return felt.count("ai_damaged") == 1).size(), 30)


func test_a_damaged_signal_that_is_not_meant_for_a_guard_with_no_profile_is_no_error():
	var actor := body()
	actor.add_user_signal("damaged")
	var felt := SignalLog.new(place(APSPerception.new(), Vector3.ZERO, actor))
	await ticks(3)
	actor.emit_signal("damaged")
	await ticks(3)
	equal(felt.entries, [])
