extends "res://tests/support/stage.gd"
## Each factor of vision, against the formula in the manual.


func test_distance_and_angle():
	var ai := guard()
	near(await reading(ai, player(bearing(10, 0))), 0.75)
	near(await reading(ai, player(bearing(10, 30))), 0.75 * cos(PI / 4))
	equal(await blocker(ai, player(bearing(10, 61))), APS.BLOCKER_OUTSIDE_CONE)
	equal(await blocker(ai, player(bearing(20.5, 0))), APS.BLOCKER_OUT_OF_RANGE)
	equal(await blocker(ai, player(bearing(200, 0))), APS.BLOCKER_OUT_OF_RANGE)


func test_ai_see_carries_the_reading_and_the_distance():
	var heard := SignalLog.new(guard())
	var thief := player(bearing(10, 0))
	await seconds(1.55)
	near(heard.count("ai_see"), 10, 1)
	equal(heard.last("ai_see").target, thief)
	near(heard.last("ai_see").confidence, 0.75)
	near(heard.last("ai_see").distance, 10.0)


func test_peripheral_cone():
	var ai := watcher({enable_peripheral_cone = true})
	near(await reading(ai, player(bearing(6, 80))), 0.75 * cos(PI / 2 * 80 / 110) * 0.45)


func test_rear_cone_needs_speed():
	var ai := watcher({enable_rear_motion_cone = true})
	var thief := player(Vector3(0, 0, 6))
	await glide(thief, Vector3(0, 0, -2), 0.5)
	equal(ai.can_see(thief), false)
	await glide(thief, Vector3(0, 0, -4), 0.5)
	equal(ai.can_see(thief), true)
	near(ai.explain(thief).get_factors(&"vision").cone, 0.25)
	near(ai.explain(thief).get_factors(&"vision").motion, 1.2)


func test_vertical_field_of_view():
	var ai := watcher({use_separate_vertical_fov = true})
	var above := player(Vector3.FORWARD.rotated(Vector3.RIGHT, deg_to_rad(20)) * 10)
	near(await reading(ai, above), 0.75 * cos(PI / 4))


func test_keyhole():
	var ai := watcher({keyhole_vision = true})
	near(await factor(ai, player(bearing(3, 60)), "angle"), 0.5)
	equal(await blocker(ai, player(bearing(19, 25))), APS.BLOCKER_OUTSIDE_CONE)


func test_light_weather_and_camouflage():
	var ai := guard()
	var thief := player(bearing(10, 0), {visibility_multiplier = 0.5})
	APS.ambient_light = 0.5
	APS.weather_modifier = 0.8
	near(await reading(ai, thief), 0.75 * 0.55 * 0.8 * 0.5)
	thief.get_node("APSTarget").light_level_override = 0
	near(await factor(ai, thief, "light"), 0.1)
	thief.get_node("APSTarget").visibility_multiplier = 0
	equal(await blocker(ai, thief), APS.BLOCKER_CAMOUFLAGED)


func test_sun_shadow_follows_the_first_visible_sun():
	var ai := watcher({use_per_target_light = true})
	var thief := player()
	wall(Vector3(0, 4, -5), Vector3(3, 0.2, 3))
	near(await factor(ai, thief, "light"), 1.0, 0.005, "no sun")
	var sun: DirectionalLight3D = place(DirectionalLight3D.new())
	sun.rotation_degrees.x = -90
	near(await factor(ai, thief, "light"), 0.325, 0.005, "under the roof")
	APS.set_sun_direction(Vector3(1, -0.5, 0))
	near(await factor(ai, thief, "light"), 1.0, 0.005, "low sun")
	APS.set_sun_direction(Vector3.ZERO)
	ai.quality_profile = configure(APSQualityProfile.new(), {skip_per_target_light = true})
	near(await factor(ai, thief, "light"), 1.0, 0.005, "skipped")
	ai.quality_profile = null
	sun.hide()
	near(await factor(ai, thief, "light"), 1.0, 0.005, "hidden sun")


func test_curves_replace_their_terms_and_follow_edits():
	var distance := curve([Vector2(0, 1), Vector2(1, 0)])
	var flat := curve([Vector2(0, 0.5), Vector2(1, 0.5)])
	var ai := watcher({distance_curve = distance, angle_curve = flat, motion_curve = flat})
	var thief := player(bearing(10, 30))
	near(await reading(ai, thief), 0.5 * 0.5 * 0.5)
	distance.set_point_value(1, 1)
	near(await factor(ai, thief, "distance"), 1.0)


func test_quality_profile_slows_looks_and_caps_samples():
	var settings := {sense_interval_scale = 2, update_interval_scale = 2, max_vision_samples = 1}
	var ai := guard({quality_profile = configure(APSQualityProfile.new(), settings)})
	var heard := SignalLog.new(ai)
	var thief := player()
	wall(Vector3(0, 0, -4.5), Vector3(4, 1.55, 0.2))
	near(await factor(ai, thief, "exposure"), 1.0)
	near(heard.count("ai_see"), 5, 1)


func test_explanation_reads_as_sentences():
	var ai := guard()
	var thief := player(bearing(10, 0))
	var crate := wall()
	equal(await blocker(ai, thief), APS.BLOCKER_OCCLUDED)
	equal(ai.explain(thief).get_occluder(&"vision"), crate)
	var expected := "Player is undetected, with confidence 0.00.\n"
	expected += "Vision reads nothing: Wall is in the way."
	check(str(ai.explain(thief)).begins_with(expected), str(ai.explain(thief)))
	crate.free()
	equal(await blocker(ai, thief), APS.BLOCKER_NONE)
	check("Vision reads 0.75. That comes from distance 0.75." in str(ai.explain(thief)))
	equal(await blocker(ai, body()), APS.BLOCKER_NOT_A_TARGET)
	equal(await blocker(ai, ai.get_parent()), APS.BLOCKER_SELF)
