extends "res://tests/support/stage.gd"
## A guard with nobody near does no work, and misses nothing for it.

const FAR := Vector3(300, 0, 0)


class Sixth:
	extends APSCustomSense

	func _evaluate(_perception, _target):
		return 1.0


class Patient:
	extends Node3D
	var asked := 0

	func get_aps_health():
		asked += 1
		return 1.0


## The signals of one play, each with its tick. A guard that is drawn never goes idle.
func story_of(settings: Dictionary, approach: Callable, is_drawn: bool) -> Array:
	var ai := guard(settings.merged({debug_draw = is_drawn}))
	var target := player(FAR)
	var events := SignalLog.new(ai)
	await ticks(1)
	for wait in [100, 61, 1507]:
		await ticks(wait)
		await approach.call(ai, target)
		await seconds(1.2)
		ai.get_parent().position = Vector3.ZERO
		target.position = FAR
	var story := events.entries.map(func(entry): return [entry.signal, entry.time])
	await clear_level()
	return story


func test_an_idle_guard_gives_the_signals_of_one_that_never_idles():
	var footstep := preset("sounds/footstep")
	var to_a_sound := func(ai, target):
		ai.get_parent().position = FAR + Vector3(0, 0, -5)
		APS.emit_sound(target, footstep)
	var approaches := {
		target_teleported = func(_ai, target): target.position = Vector3(0, 0, -5),
		guard_teleported = func(ai, _target): ai.get_parent().position = FAR + Vector3(0, 0, 5),
		guard_teleported_to_a_sound = to_a_sound,
		report = func(ai, target): ai.report_target(target, 0.5, FAR),
	}
	for what in approaches:
		for settings in [{}, {profile = preset("guard_dog"), eye_turn_rate_deg_per_sec = 90}]:
			var idle := await story_of(settings, approaches[what], false)
			check(idle.size() > 3, what)
			equal(idle, await story_of(settings, approaches[what], true), what)


func test_guards_with_only_teammates_near_do_not_ask_for_their_health():
	var patient: Patient = place(Patient.new())
	var feeling := profile({vision = sense("vision"), pain = sense("pain")})
	place(
		configure(APSPerception.new(), {team = &"guards", profile = feeling}), Vector3.UP, patient
	)
	player(Vector3(0, 0, -3), {team = &"guards"})
	var target := player(FAR)
	await seconds(1)
	patient.asked = 0
	await seconds(2)
	equal(patient.asked, 0)
	target.position = Vector3(0, 0, -5)
	await seconds(1)
	check(patient.asked > 5)


func test_eyes_on_a_socket_are_followed_however_far_from_the_node():
	var socket: Node3D = place(Node3D.new(), Vector3(0, EYE_HEIGHT, 0))
	var ai := guard({eye_socket = socket})
	var target := player(FAR)
	await seconds(1)
	socket.position += FAR + Vector3(0, 0, 5)
	await seconds(0.2)
	check(ai.can_see(target))


func test_an_idle_guard_explains_from_where_it_is_now():
	var ai := guard()
	var target := player(FAR)
	await seconds(1)
	ai.get_parent().look_at(FAR)
	await seconds(1)
	check("0 degrees off" in str(ai.explain(target)) and not "90" in str(ai.explain(target)))


func test_an_idle_guard_follows_edits_to_its_profile():
	var target := player(Vector3(0, 0, -30))
	var short_sighted := watcher()
	var senseless := guard({profile = APSProfile.new()})
	await seconds(1)
	short_sighted.profile.vision.max_range = 60
	await seconds(0.2)
	check(short_sighted.can_see(target))
	senseless.profile.custom_senses.append(
		configure(Sixth.new(), {sense_name = &"sixth", max_range = 40})
	)
	await seconds(0.5)
	check(senseless.get_confidence(target) > 0.0)


func test_an_idle_guard_is_wired_to_a_damage_signal_that_its_actor_gains():
	var ai := guard()
	var events := SignalLog.new(ai)
	await seconds(2)
	ai.get_parent().add_user_signal("damaged", [{name = "amount", type = TYPE_FLOAT}])
	await seconds(0.6)
	ai.get_parent().emit_signal("damaged", 5.0)
	await ticks(2)
	equal(events.count("ai_damaged"), 1)


func test_an_expired_belief_goes_on_ageing():
	var ai := watcher()
	var target := player()
	await until_state(ai, target, APS.STATE_DETECTED)
	target.position = FAR
	await seconds(40)
	equal(ai.get_state(target), APS.STATE_EXPIRED)
	near(ai.get_belief_data(target).time_since_sensed, 40.0, 0.3)
