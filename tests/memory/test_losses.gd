extends "res://tests/support/stage.gd"
## Why a target was lost, and what the AI keeps of it.


## Tracks the player here, then has it vanish.
func _escape(ai: APSPerception, thief: Node3D, at: Vector3):
	thief.position = at
	await until_state(ai, thief, APS.STATE_TRACKED)
	thief.position = Vector3(0, 0, 50)
	await until_state(ai, thief, APS.STATE_LOST)


func test_each_of_the_six_reasons():
	var noise := preset("sounds/gunshot")
	var situations := {
		APS.LOSS_OCCLUDED: ["vision", func(_thief): wall(Vector3(0, 0, -1))],
		APS.LOSS_OUT_OF_RANGE: ["vision", func(thief): glide(thief, Vector3(0, 0, -20), 1)],
		APS.LOSS_SOUND_FADED: ["hearing", func(_thief): pass],
		APS.LOSS_SCENT_LOST: ["smell", func(thief): glide(thief, Vector3(0, 0, -20), 1)],
		APS.LOSS_SENSOR_DROPOUT: ["vision", func(_thief): APS.weather_modifier = 0],
		APS.LOSS_TARGET_DESTROYED: ["vision", func(thief): thief.queue_free()],
	}
	for reason in situations:
		var ai := with_sense(situations[reason][0])
		var heard := SignalLog.new(ai)
		var thief := player(Vector3(0, 0, -2))
		APS.emit_sound(thief, noise)
		await until_state(ai, thief, APS.STATE_TRACKED)
		situations[reason][1].call(thief)
		await until(func(): return heard.count("ai_lost") == 1, 60)
		equal(ai.get_loss_reason(null), reason)
		await seconds(1)
		APS.reset_conditions()
		get_children().map(func(child): child.free())


func test_a_respawn_gives_no_wild_prediction():
	var ai := watcher({max_range = 100, interval = 0}, {enable_prediction = true})
	var thief := player()
	await glide(thief, Vector3(0, 0, -2), 2)
	near(ai.get_predicted_position(thief), thief.position + Vector3(0, 0, -3), 0.25)
	thief.position.z -= 30
	for tick in 20:
		await ticks(1)
		check(ai.get_belief_data(thief).velocity.length() < 2.01)
	equal(ai.get_predicted_position(thief), thief.position)


func test_episodes_and_long_term_strength_outlive_the_belief():
	var ai := watcher()
	var thief := player()
	equal([ai.get_last_episode(thief), ai.get_player_behavior_model(thief)], [null, null])
	await _escape(ai, thief, Vector3(-2, 0, -5))
	thief.position = Vector3(0, 0, -5)
	wall(Vector3(4, 0, -4))
	await until_state(ai, thief, APS.STATE_TRACKED)
	await glide(thief, Vector3(3, 0, 0), 1.5)
	await until_state(ai, thief, APS.STATE_EXPIRED)

	var episodes := ai.get_recent_episodes(thief)
	var reasons := episodes.map(func(episode): return episode.how_lost)
	equal(reasons, [APS.LOSS_OCCLUDED, APS.LOSS_OUT_OF_RANGE])
	var last := ai.get_last_episode(thief)
	equal([last.state_when_lost, last.peak_threat_level], [APS.STATE_TRACKED, APS.THREAT_MEDIUM])
	check(last.threat_when_lost in [APS.THREAT_LOW, APS.THREAT_MEDIUM])
	equal(last.location_when_lost, ai.get_last_known_position(thief))
	near(last.flee_direction, Vector3.RIGHT)
	near(last.look_direction, Vector3.FORWARD)
	near(last.engagement_duration, last.duration + episodes[1].duration)
	near(last.time_stamp + last.age, episodes[1].time_stamp + episodes[1].age)
	check(last.age > 1 and last.age < episodes[1].age)
	check(ai.get_long_term_memory_strength(thief) > 0.02)
	var belief := ai.get_belief_data(thief)
	equal(belief.long_term_memory_strength, ai.get_long_term_memory_strength(thief))
	ai.clear_episodes(thief)
	equal(ai.get_recent_episodes(thief), [])


func test_it_learns_habits_after_three_escapes():
	var ai := watcher()
	var thief := player(Vector3.ZERO, {stance = APS.STANCE_CROUCHED})
	for x in [-3, 0, 0.5]:
		await _escape(ai, thief, Vector3(x, 0, -6))
		equal(ai.get_player_behavior_model(thief).has_enough_data, x == 0.5)
	var model := ai.get_player_behavior_model(thief)
	equal([model.crouch_ratio, model.walk_ratio, model.sprint_ratio], [1.0, 0.0, 0.0])
	equal([model.stealth_ratio, model.aggression_ratio, model.engagement_count], [0.0, 1.0, 3])
	equal(Array(model.recent_hide_locations), [Vector3(0.5, 0, -6), Vector3(-3, 0, -6)])
	ai.reset_player_behavior_model(thief)
	equal(ai.get_player_behavior_model(thief).engagement_count, 0)


func test_the_stealth_guard_counts_a_row_of_pillars_as_one_escape():
	var ai := guard()
	var thief := player()
	for x in [-3, 0, 3]:
		await _escape(ai, thief, Vector3(x, 0, -6))
	equal(ai.get_recent_episodes(thief).size(), 1)
	equal(ai.get_player_behavior_model(thief).engagement_count, 1)


func test_things_that_come_and_go_do_not_push_the_player_out_of_memory():
	var ai := watcher({}, {max_tracked_targets = 100})
	var thief := player()
	await _escape(ai, thief, Vector3(0, 0, -5))
	for wave in 6:
		var crowd: Node3D = place(Node3D.new())
		for index in 50:
			ai.set_target_confidence(place(Node3D.new(), Vector3.ZERO, crowd), 1)
		await seconds(0.2)
		crowd.free()
		await seconds(0.3)
	equal(ai.get_recent_episodes(thief).size(), 1)
