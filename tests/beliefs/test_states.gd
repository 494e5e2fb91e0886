extends "res://tests/support/stage.gd"
## Beliefs as a game meets them: signals, getters and commands.


func test_an_encounter_from_first_glimpse_to_forgetting():
	var ai := watcher({}, {enable_prediction = true})
	var heard := SignalLog.new(ai)
	var thief := player(bearing(10, 0))
	var crate := wall(Vector3(3.5, 0, -9), Vector3(5, 3, 0.2))
	await until_state(ai, thief, APS.STATE_TRACKED)
	# 0.75 * (1 - exp(-0.7 t)) reaches 0.15 at 0.32 s, and 0.35 at 0.9 s.
	near(heard.last("ai_suspect").time, 0.45, 0.16)
	near(heard.last("ai_detect").time - heard.last("ai_suspect").time, 0.5, 0.02)
	equal(heard.last("ai_detect").sense, &"vision")
	equal(heard.last("ai_detect").threat_level, APS.THREAT_LOW)
	equal(heard.count("ai_telegraph"), 1)
	equal(ai.get_attention_target(), thief)
	equal(ai.get_awareness_level(), APS.AWARENESS_ALERTED)
	equal(ai.get_threat_level(thief), APS.THREAT_MEDIUM)
	equal(ai.get_detection_progress(), 1.0)

	await glide(thief, Vector3(3, 0, 0), 1.2)
	await until_state(ai, thief, APS.STATE_LOST)
	var lost := heard.last("ai_lost")
	equal(lost.cover, crate)
	near(lost.last_known, Vector3(1.1, 0, -10), 0.3)
	near(lost.predicted - lost.last_known, Vector3(4.5, 0, 0), 0.01)
	equal(heard.last("ai_sight_lost").reason, APS.LOSS_OCCLUDED)
	for subject in [thief, null]:
		equal(ai.get_last_known_position(subject), lost.last_known)
		equal(ai.get_predicted_position(subject), lost.predicted)
		equal(ai.get_last_seen_cover_actor(subject), crate)
		near(ai.get_loss_direction(subject), Vector3.RIGHT)
		check(ai.was_target_in_cover(subject))

	await until_state(ai, thief, APS.STATE_EXPIRED)
	equal(heard.story(), ["suspect", "detect", "track", "lost", "remember", "forget"])
	equal(heard.count("ai_all_clear"), 1)
	equal(heard.last("ai_attention_changed").current, null)
	equal(heard.last("ai_awareness_changed").current, APS.AWARENESS_UNAWARE)
	equal(heard.last("ai_threat_changed").level, APS.THREAT_NONE)


func test_belief_data_is_a_snapshot():
	var ai := guard()
	var thief := player()
	equal(ai.get_belief_data(thief), null)
	await until_state(ai, thief, APS.STATE_TRACKED)
	thief.position.z = 5
	await until_state(ai, thief, APS.STATE_LOST)
	await seconds(2)
	var belief := ai.get_belief_data(thief)
	near(belief.confidence, ai.get_confidence(thief), 0.0)
	thief.free()
	await seconds(1)
	equal(belief.target, null)
	equal(belief.state, APS.STATE_LOST)
	equal(belief.position, Vector3(0, 0, -5))
	equal(belief.last_sense, &"vision")
	equal(belief.loss_reason, APS.LOSS_OUT_OF_RANGE)
	near(belief.uncertainty_radius, 1.0, 0.06)
	near(belief.time_since_sensed, 2.4, 0.11)


func test_darkness_is_a_sensor_dropout():
	var ai := watcher({darkness_min_detection = 0})
	var thief := player()
	await until_state(ai, thief, APS.STATE_DETECTED)
	APS.ambient_light = 0
	await until_state(ai, thief, APS.STATE_LOST)
	equal(ai.get_loss_reason(thief), APS.LOSS_SENSOR_DROPOUT)
	equal(ai.was_target_in_cover(thief), false)


func test_detection_time_agrees_across_tick_rates():
	var times := []
	for rate in [30, 60, 120]:
		Engine.physics_ticks_per_second = rate
		var ai := guard()
		var heard := SignalLog.new(ai)
		var thief := player(bearing(12, 20))
		await until(func(): return heard.count("ai_detect") > 0)
		times.append(heard.last("ai_detect").time)
		ai.get_parent().free()
		thief.free()
	check(times.max() - times.min() <= 1.0 / 30 + 0.001, str(times))


func test_a_report_places_the_target_where_it_says():
	var ai := guard()
	var heard := SignalLog.new(ai)
	var stranger := body(Vector3(0, 0, 30))
	ai.report_target(stranger, 0.5, Vector3(7, 0, 7))
	await seconds(0.2)
	equal(heard.story(), ["suspect", "detect"])
	equal(heard.last("ai_detect").sense, &"report")
	equal(ai.get_last_known_position(stranger), Vector3(7, 0, 7))
	ai.set_target_confidence(stranger, 0.9)
	await seconds(0.12)
	near(ai.get_confidence(stranger), 0.9, 0.03)
	equal(ai.get_last_known_position(stranger), stranger.position)
	stranger.free()
	await seconds(0.3)
	equal(heard.count("ai_lost"), 1)


func test_a_forgotten_player_in_view_is_detected_again():
	var ai := guard()
	var heard := SignalLog.new(ai)
	var thief := player()
	for forget in [ai.forget_target.bind(thief), ai.forget_all_targets]:
		await until_state(ai, thief, APS.STATE_TRACKED)
		heard.clear()
		forget.call()
		equal(ai.get_state(thief), APS.STATE_UNDETECTED)
		await until_state(ai, thief, APS.STATE_DETECTED)
		equal(heard.story(), ["forget", "suspect", "detect"])


func test_an_ignored_target_is_not_perceived():
	var ai := guard()
	var thief := player()
	await until_state(ai, thief, APS.STATE_DETECTED)
	ai.set_target_ignored(thief, true)
	ai.set_target_confidence(thief, 1)
	equal(await blocker(ai, thief), APS.BLOCKER_IGNORED)
	equal(ai.get_known_targets(), [])
	ai.set_target_ignored(thief.get_node("APSTarget"), false)
	await until_state(ai, thief, APS.STATE_DETECTED)


func test_teams():
	var ai := watcher()
	ai.team = &"guards"
	var friend := player(bearing(5, 10), {team = &"guards"})
	var colleague := guard({team = &"guards"}, bearing(5, -10)).get_parent()
	mark(colleague)
	equal(await blocker(ai, friend), APS.BLOCKER_OWN_TEAM)
	equal(await blocker(ai, colleague), APS.BLOCKER_OWN_TEAM)
	ai.profile.perceive_own_team = true
	await until_state(ai, friend, APS.STATE_TRACKED)
	equal(ai.get_threat_level(friend), APS.THREAT_NONE)


func test_another_world_is_not_perceived():
	var view: SubViewport = configure(SubViewport.new(), {own_world_3d = true})
	add_child(view)
	var outsider := guard()
	var insider := guard({}, Vector3.ZERO, view)
	var thief := player(Vector3(0, 0, -5), {}, view)
	wall()
	equal(await blocker(outsider, thief), APS.BLOCKER_OTHER_WORLD)
	equal(await blocker(insider, thief), APS.BLOCKER_NONE)


func test_the_actor_is_the_chosen_node_or_the_nearest_body():
	var ai := guard()
	var carrier := body(bearing(5, 10))
	mark(place(Node3D.new(), Vector3.ZERO, carrier))
	var chosen: Node3D = place(Node3D.new(), bearing(5, -10))
	mark(place(Node3D.new(), Vector3.ZERO, chosen), {actor = chosen})
	await seconds(0.5)
	equal(ai.get_visible_targets(), [carrier, chosen])
	ai.actor = carrier
	await seconds(0.5)
	equal(ai.get_visible_targets(), [chosen])


func test_a_crowd_makes_way_for_someone_nearer():
	var ai := watcher({}, {max_tracked_targets = 3})
	for index in 6:
		player(bearing(15, index * 4))
	await seconds(2)
	equal(ai.get_known_targets().size(), 3)
	var thief := player()
	await until_state(ai, thief, APS.STATE_DETECTED)
	equal(ai.get_known_targets().size(), 3)


func test_switching_off_freezes_beliefs_and_turns_reports_away():
	var ai := guard()
	var thief := player()
	await until_state(ai, thief, APS.STATE_DETECTED)
	var heard := SignalLog.new(ai)
	var confidence := ai.get_confidence(thief)
	ai.enabled = false
	var stranger := body(Vector3(0, 0, 5))
	ai.set_target_confidence(stranger, 1)
	await seconds(5)
	equal(heard.entries, [])
	equal(ai.get_confidence(thief), confidence)
	ai.enabled = true
	await until_state(ai, thief, APS.STATE_TRACKED)
	equal(ai.get_known_targets(), [thief])
