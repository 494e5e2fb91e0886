extends "res://tests/support/people.gd"
## What the presets notice, and what stays safe from them.


func test_near_is_detected_in_any_light():
	for kind in ["stealth_guard", "soldier", "guard_dog"]:
		for light in [1.0, 0.25, 0.0]:
			APS.ambient_light = light
			var ai := guard_of(kind)
			var thieves := [0, 55, -85].map(func(angle): return figure(bearing(0.8, angle)))
			await seconds(1.5)
			for thief in thieves:
				check(has_detected(ai, thief), "%s in %s: %s" % [kind, light, ai.explain(thief)])
			await clear_level()


func test_behind_beside_and_a_few_metres_off_in_the_dark_stay_safe():
	var cases := [[1, 0.8, 180], [1, 0.8, 130], [1, 5, 75], [0, 3, 0], [0, 2.1, 0], [0.1, 10, 0]]
	for case in cases:
		APS.ambient_light = case[0]
		await check_noticed(guard(), figure(bearing(case[1], case[2])), 12, false, case)
		await clear_level()


func test_a_turret_has_no_near_range():
	await check_noticed(guard_of("turret"), figure(bearing(0.8, 85)), 3, false)


func test_standing_in_plain_view_is_detected():
	var cases := [["stealth_guard", 2, 50], ["stealth_guard", 17, 0], ["stealth_guard", 12, 40]]
	cases += [["zombie", 5, 0], ["zombie", 1.5, 25], ["turret", 15, 33], ["soldier", 31, 0]]
	for case in cases:
		await check_noticed(guard_of(case[0]), figure(bearing(case[1], case[2])), 10, true, case)
		await clear_level()


func test_a_low_player_at_the_guards_feet_is_detected():
	for case in [[1.0, 0.62], [0.4, 0.7], [0.4, 1.0], [0.4, 1.7]]:
		for is_centred in [false, true]:
			var thief := figure(bearing(case[1], 0), case[0], is_centred)
			await check_noticed(guard(), thief, 3, true, case)
			await clear_level()


func test_an_arms_length_apart_in_smoke():
	for middle in [-0.4, -3.7]:
		var cloud: Area3D = place(Area3D.new(), Vector3(0, 1.3, middle))
		add_shape(cloud, configure(SphereShape3D.new(), {radius = 3}), Vector3.ZERO)
		cloud.add_to_group(&"smoke")
		var ai := guard_of("stealth_guard")
		ai.profile.vision.surface_transmission = {smoke = 0.4}
		await check_noticed(ai, figure(bearing(0.8, 0)), 6, true, middle)
		await clear_level()


func test_a_graze_from_behind_is_suspected():
	for kind in ["soldier", "turret"]:
		var ai := guard_of(kind)
		var shooters := [1, 10, 14].map(func(amount): return figure(Vector3(amount, 0, 25)))
		await ticks(3)
		for shooter in shooters:
			ai.report_damage(shooter, shooter.position.x)
		await seconds(1)
		equal(shooters.map(ai.get_state), [1, 1, 1].map(func(_it): return APS.STATE_SUSPECTED))
		await clear_level()


func test_a_wounded_soldier_still_sees():
	var wounded := GDScript.new()
	wounded.source_code = "extends CharacterBody3D\nvar health := 5\nvar max_health := 100\n"
	wounded.reload()
	var ai := guard_of("soldier")
	ai.get_parent().set_script(wounded)
	var thief := figure(bearing(5, 0))
	await check_noticed(ai, thief, 3, true)
	near(await factor(ai, thief, "pain"), 0.6)


func test_the_upgrade_notes_settings_restore_the_old_tuning():
	var ai := guard_of("stealth_guard")
	configure(ai.profile.vision, {min_angle_factor = 0, near_range = 0, stare_time = 0})
	var thieves := [figure(bearing(0.8, 55)), figure(bearing(17, 0))]
	await seconds(10)
	equal(thieves.map(ai.get_state), [APS.STATE_UNDETECTED, APS.STATE_SUSPECTED])


func test_the_near_half_angle_sets_how_far_round_it_reaches():
	var ai := guard_of("stealth_guard")
	ai.profile.vision.near_half_angle_deg = 150
	await check_noticed(ai, figure(bearing(0.8, 130)), 1.5, true)


func test_an_explanation_gives_the_angle_and_names_a_full_mind():
	var ai := watcher({}, {max_tracked_targets = 1})
	var first := figure(bearing(3, 0))
	var second := figure(bearing(12, -25))
	await check_noticed(ai, first, 2, true)
	check("max_tracked_targets" not in str(ai.explain(first)))
	for words in ["25 degrees off", "mind is full", "max_tracked_targets"]:
		check(words in str(ai.explain(second)), str(ai.explain(second)))


## Each row is a distance and an angle, and each further column a light level.
func test_the_manuals_table_of_seconds_to_notice_is_true():
	var page := FileAccess.get_file_as_string("res://docs/vision.md")
	var table := page.get_slice("## How soon", 1).get_slice("\n## ", 0).split("\n")
	var rows := Array(table).filter(func(line): return line.begins_with("|"))
	rows = rows.map(func(line): return Array(line.split("|", false)))
	check(rows.size() > 10 and rows[0].size() > 4)
	for column in range(2, rows[0].size()):
		APS.ambient_light = rows[0][column].get_slice("Light", 1).to_float()
		var logs := []
		for row in rows.slice(2):
			var at := Vector3(60 * logs.size(), 0, 0)
			logs.append(SignalLog.new(guard({}, at)))
			figure(at + bearing(row[0].to_float(), row[1].to_float()))
		await seconds(15)
		for index in logs.size():
			var row: Array = rows[index + 2]
			var times := [logs[index].last("ai_suspect"), logs[index].last("ai_detect")]
			times = times.map(func(entry): return entry.get("time", INF))
			var written: Array = Array(row[column].split("/")) + ["never"]
			for step in 2:
				var expected: float = INF if "never" in written[step] else written[step].to_float()
				var is_true: bool = expected == times[step] or absf(expected - times[step]) < 0.2
				check(is_true, "%s%s in light %s: %s" % [row[0], row[1], APS.ambient_light, times])
		await clear_level()
