extends "res://tests/2d/plane.gd"
## APSDetectionMeter, seen by a camera at the origin that faces -Z.

var camera: Camera3D


func meter_for(ai: APSPerception, settings := {}) -> APSDetectionMeter:
	camera = camera if camera else place(Camera3D.new(), Vector3(0, 2, 0))
	var meter: APSDetectionMeter = configure(APSDetectionMeter.new(), settings)
	ai.get_parent().add_child(meter)
	return meter


## A meter whose guard, standing here, has been told of someone.
func alerted_at(at: Vector3, settings := {}) -> APSDetectionMeter:
	var ai := guard({}, at)
	var meter := meter_for(ai, settings)
	ai.report_target(body(Vector3(0, -50, 0)), 1.0, Vector3.ZERO)
	await seconds(0.5)
	return meter


## A meter over a 2D guard who has been told of someone, in the middle of a viewport of this size.
func alerted_in(size: Vector2i, settings := {}) -> APSDetectionMeter:
	var view: SubViewport = configure(SubViewport.new(), {size = size})
	add_child(view)
	var ai := guard_2d({}, size / 2.0, view)
	var meter: APSDetectionMeter = configure(APSDetectionMeter.new(), settings)
	ai.get_parent().add_child(meter)
	ai.report_target(disc(Vector2(-900, 0), view), 1.0, Vector2.ZERO)
	await seconds(0.5)
	return meter


func sizes_of(meter: APSDetectionMeter) -> Array:
	return [meter._constant(&"radius"), meter._constant(&"thickness")]


func test_it_finds_its_guard_and_tells_the_whole_story():
	var ai := guard({}, Vector3(0, 0, -5))
	var meter := meter_for(ai)
	await seconds(0.5)
	equal([meter.perception, meter.is_showing()], [ai, false])
	var hero := player(Vector3(0, 0, -20))
	await until(func(): return meter.get_mood() == APSDetectionMeter.Mood.NOTICING)
	await until(func(): return meter.get_mood() == APSDetectionMeter.Mood.SUSPICIOUS)
	near(meter.get_fill(), 0.15 / 0.35, 0.1)
	await until(func(): return meter.get_mood() == APSDetectionMeter.Mood.DETECTED)
	await seconds(1.0)
	near(meter.get_fill(), 1.0)
	hero.position.z = 100
	await until(func(): return meter.get_mood() == APSDetectionMeter.Mood.SEARCHING)
	await until(func(): return not meter.is_showing(), 30.0)
	equal(ai.get_state(hero), APS.STATE_REMEMBERED)


func test_it_sits_over_the_guards_head():
	var meter := await alerted_at(Vector3(2, 0, -8), {height = 1.0})
	var expected := camera.unproject_position(Vector3(2, EYE_HEIGHT + 1.0, -8))
	near(meter.global_position.distance_to(expected), 0.0, 0.01)
	equal([meter.is_showing(), meter.get_pointer()], [true, Vector2.ZERO])


func test_out_of_view_it_points_from_the_edge():
	var size := get_viewport().get_visible_rect().size
	var right := await alerted_at(Vector3(40, 0, -2), {edge_margin = 20.0})
	near(right.global_position.x, size.x - 20.0)
	near(right.get_pointer().x, 1.0)
	var behind := await alerted_at(Vector3(0, 0, 9))
	near(behind.global_position.y, size.y - 44.0)
	near(behind.get_pointer().y, 1.0)
	check((await alerted_at(Vector3(-9, 0, 3))).get_pointer().x < -0.9, "behind and to the left")
	check(not (await alerted_at(Vector3(0, 0, 9), {point_off_screen = false})).is_showing())


func test_with_a_target_it_ignores_everyone_else():
	var ai := guard({}, Vector3(0, 0, -5))
	var hidden := player(Vector3(0, 0, 50))
	var seen := player(Vector3(0, 0, -9))
	var meters := [meter_for(ai, {target = hidden}), meter_for(ai, {target = seen})]
	await seconds(2.0)
	equal(
		meters.map(func(meter): return meter.get_mood()),
		[APSDetectionMeter.Mood.CALM, APSDetectionMeter.Mood.DETECTED]
	)
	equal([ai.get_detection_progress_of(hidden), ai.get_detection_progress_of(seen)], [0.0, 1.0])
	seen.free()
	await seconds(0.5)
	check(not meters[1].is_showing(), "a freed target leaves nothing to show")


func test_a_freed_target_is_not_replaced_by_someone_else():
	var meter := await alerted_at(Vector3(0, 0, -5), {target = body(Vector3(0, 0, 50))})
	meter.target.free()
	await ticks(3)
	equal(meter.get_mood(), APSDetectionMeter.Mood.CALM)
	meter.target = null
	await until(meter.is_showing, 0.2)


func test_it_keeps_its_place_in_a_stretched_window_and_under_a_canvas_layer():
	var window := get_window()
	var before := {}
	for key in ["size", "content_scale_size", "content_scale_mode"]:
		before[key] = window.get(key)
	var ahead_of_us := await alerted_at(Vector3(0, 0, -8), {height = 2.0 - EYE_HEIGHT})
	var beside_us := await alerted_at(Vector3(40, 0, -2), {height = 2.0 - EYE_HEIGHT})
	var layer: CanvasLayer = configure(
		CanvasLayer.new(), {offset = Vector2(30, 9), scale = Vector2(2, 2)}
	)
	add_child(layer)
	for parent in [self, layer]:
		for mode in [Window.CONTENT_SCALE_MODE_CANVAS_ITEMS, Window.CONTENT_SCALE_MODE_VIEWPORT]:
			configure(window, {size = Vector2i(1280, 720), content_scale_size = Vector2i(640, 360)})
			window.content_scale_mode = mode
			for meter in [ahead_of_us, beside_us]:
				meter.reparent(parent)
			await ticks(2)
			for case in [[ahead_of_us, Vector2(640, 360)], [beside_us, Vector2(1280 - 48, 360)]]:
				var on_canvas: Vector2 = case[0].get_global_transform_with_canvas().origin
				near((window.get_final_transform() * on_canvas).distance_to(case[1]), 0.0, 0.1)
	configure(window, before)


func test_it_outlives_its_camera_and_its_guard():
	var meter := await alerted_at(Vector3(0, 0, -5))
	camera.free()
	await ticks(2)
	check(not meter.is_showing())
	meter.reparent(self)
	place(Camera3D.new())
	await until(meter.is_showing)
	meter.perception.free()
	await ticks(2)
	check(not meter.is_showing())


func test_a_theme_restyles_it():
	var theme := Theme.new()
	theme.set_color(&"detected", &"APSDetectionMeter", Color.GREEN)
	theme.set_constant(&"radius", &"APSDetectionMeter", 40)
	theme.set_icon(&"detected", &"APSDetectionMeter", GradientTexture2D.new())
	var meter := await alerted_at(Vector3(0, 0, -5), {theme = theme})
	equal([meter._color(&"detected"), meter._constant(&"radius")], [Color.GREEN, 40.0])
	equal(meter._constant(&"thickness"), 5.0)


func test_its_default_sizes_follow_the_viewport_s_height():
	var meter := await alerted_in(Vector2i(1920, 1080))
	equal(sizes_of(meter), [17.0, 5.0])
	var draws := []
	meter.draw.connect(func(): draws.append(sizes_of(meter)))
	for case in [[180, 7.0, 2.0], [360, 9.0, 3.0], [90, 7.0, 2.0], [648, 17.0, 5.0]]:
		draws.clear()
		meter.get_viewport().size = Vector2i(1920, case[0])
		await ticks(2)
		equal(draws.slice(-1), [case.slice(1)], "drawn at a height of %d:" % case[0])


func test_a_theme_s_sizes_are_used_as_given_in_a_small_viewport():
	var theme := Theme.new()
	theme.set_constant(&"radius", &"APSDetectionMeter", 12)
	var meter := await alerted_in(Vector2i(320, 180), {theme = theme})
	equal(sizes_of(meter), [12.0, 2.0])
	check(not meter._is_themed(Theme.DATA_TYPE_FONT_SIZE, &"font_size"))
	# The same size as Godot's default.
	theme.set_font_size(&"font_size", &"APSDetectionMeter", 16)
	check(meter._is_themed(Theme.DATA_TYPE_FONT_SIZE, &"font_size"))


func test_only_the_default_edge_margin_shrinks():
	var theme := Theme.new()
	theme.set_constant(&"radius", &"APSDetectionMeter", 17)
	for case in [[{}, 18.0], [{edge_margin = 30.0}, 30.0], [{theme = theme}, 44.0]]:
		var meter := await alerted_in(Vector2i(320, 180), case[0])
		meter.get_parent().position.x = -500
		await ticks(2)
		near(meter.global_position.x, case[1])


func test_it_sits_just_over_a_16_pixel_character():
	ProjectSettings.set_setting("aps/2d/pixels_per_metre", 16.0)
	await ticks(2)
	var meter := await alerted_in(Vector2i(320, 180))
	var over_the_middle: Vector2 = meter.get_parent().position - meter.global_position
	ProjectSettings.set_setting("aps/2d/pixels_per_metre", M)
	await ticks(2)
	var gap := over_the_middle.y - 8.0 - (meter._constant(&"radius") + 1.0)
	near(over_the_middle.x, 0.0)
	check(gap >= 0.0 and gap <= 3.0, "a gap of %s pixels" % gap)


func test_with_no_guard_it_says_what_to_do():
	await one_error(["set its perception"], func(): add_child(APSDetectionMeter.new()))


func test_it_hides_a_guard_that_is_disabled_or_pooled_but_not_one_that_is_paused():
	place(Camera3D.new(), Vector3(0, 2, 8))
	for is_2d in [false, true]:
		var ai: Node = guard_2d() if is_2d else guard()
		var actor := ai.get_parent()
		var in_the_hud := {"perception_2d" if is_2d else "perception": ai}
		var meters := [APSDetectionMeter.new(), configure(APSDetectionMeter.new(), in_the_hud)]
		actor.add_child(meters[0])
		add_child(meters[1])
		var showing := func(): return meters.map(func(meter): return meter.is_showing())
		await until_state(ai, player_2d() if is_2d else player(), APS.STATE_TRACKED)
		var switches := [
			func(is_on): ai.enabled = is_on,
			func(is_on):
				actor.process_mode = PROCESS_MODE_INHERIT if is_on else PROCESS_MODE_DISABLED,
			func(is_on): (add_child if is_on else remove_child).call(actor),
		]
		for switch in switches:
			for is_on in [false, true]:
				switch.call(is_on)
				await seconds(0.5)
				equal(showing.call(), [is_on, is_on])
		meters[1].process_mode = PROCESS_MODE_ALWAYS
		get_tree().paused = true
		await seconds(0.5)
		equal(showing.call(), [true, true], "in a pause:")
		get_tree().paused = false
