extends "res://tests/support/people.gd"
## Lamps, torches and suns as games set them up.

const TORCH := Vector3(0.2, 1.4, -0.35)


func _sun(pitch: float, settings := {}):
	lamp("DirectionalLight3D", Vector3.ZERO, settings).rotation_degrees.x = pitch


func test_a_torch_gives_its_carrier_away_from_any_side():
	APS.ambient_light = 0
	for case in [[6, 4.0, PI], [2.5, 4.0, PI], [10, 1.0, PI], [6, 4.0, PI / 2], [7, 1.0, 0]]:
		var thief := figure(bearing(case[0], 0))
		thief.rotation.y = case[2]
		lamp("SpotLight3D", TORCH, {light_energy = case[1], spot_range = 15}, thief)
		await check_noticed(guard(), thief, 6, true, case)
		await clear_level()


func test_a_head_that_is_lit_over_a_low_wall_counts():
	APS.ambient_light = 0
	for height in [0.8, 1.0, 1.1]:
		wall(Vector3(0, 0, -4.5), Vector3(6, height, 0.2))
		var ai := guard()
		lamp("SpotLight3D", TORCH, {light_energy = 8, spot_range = 15}, ai.get_parent())
		await check_noticed(ai, figure(bearing(5, 0)), 6, true, height)
		await clear_level()


func test_a_faint_glow_on_the_player_is_no_floodlight_to_a_guard_or_a_light_gem():
	APS.ambient_light = 0
	for at in [Vector3(0, 1.55, 0.2), Vector3(0.15, 0.95, 0.1), Vector3(0, 0.9, 0)]:
		var ai := guard()
		var thief := figure(bearing(10, 0))
		lamp("OmniLight3D", at, {light_energy = 0.02, omni_range = 1}, thief)
		await check_noticed(ai, thief, 6, false, at)
		check(APS.get_light_level_at(thief.position + Vector3.UP * 0.9) < 0.07)
		await clear_level()


func test_the_sun_is_the_brightest_light_that_casts_shadows_or_else_the_brightest():
	var others := [
		{light_energy = 0}, {light_energy = 0.3}, {light_cull_mask = 2, light_energy = 9}
	]
	others += [{light_energy = 3, shadow_enabled = false}]
	for other in others + [null]:
		ground()
		_sun(60, other if other else {light_energy = 0.3, shadow_enabled = false})
		_sun(-60, {shadow_enabled = other != null})
		var ai := watcher({use_per_target_light = true})
		near(await factor(ai, figure(bearing(10, 0)), "light"), 1.0, 0.005, str(other))
		await clear_level()


func test_a_lamp_that_lights_only_the_view_model_is_not_counted():
	APS.ambient_light = 0
	var thief := figure(bearing(10, 0))
	var light := lamp("OmniLight3D", Vector3(0, 1.5, 0), {light_cull_mask = 2}, thief)
	var ai := guard()
	near(await factor(ai, thief, "light"), 0.1)
	light.light_cull_mask = 3
	near(await factor(ai, thief, "light"), 1.0)


func test_a_lamp_shines_out_of_its_shade_but_not_out_of_a_closet():
	APS.ambient_light = 0
	var ai := guard()
	var thief := figure(Vector3(0, 0, -5))
	lamp("OmniLight3D", Vector3(0, 2, -7), {light_energy = 8})
	for case in [[0.4, false, 1.0], [0.4, true, 1.0], [1.4, true, 0.1]]:
		var mesh: BoxMesh = configure(BoxMesh.new(), {size = Vector3.ONE * case[0]})
		var shade := hull("StaticBody3D", Vector3(0, 2, -7))
		var shape = configure(mesh.create_trimesh_shape(), {backface_collision = case[1]})
		add_shape(shade, shape, Vector3.ZERO)
		near(await factor(ai, thief, "light"), case[2], 0.005, str(case))
		shade.free()


func test_a_light_gem_agrees_with_each_profile():
	APS.ambient_light = 0.5
	APS.set_sun_direction(Vector3.DOWN)
	wall(Vector3(0, 4, -5), Vector3(2, 0.2, 2))
	wall(Vector3(1, 0, -5), Vector3(0.1, 3, 2), &"glass")
	lamp("OmniLight3D", Vector3(3, 1, -5), {})
	var thief := figure(Vector3(0, 0, -5))
	var levels := []
	for settings in [{}, {surface_transmission = {glass = 0.5}}, {use_per_target_light = true}]:
		var ai := watcher(settings.merged({darkness_min_detection = 0, use_scene_lights = true}))
		var light: float = await factor(ai, thief, "light")
		# With a physics thread, a call between ticks gives what the last tick measured.
		for attempt in 2:
			levels.append(APS.get_light_level_for(Vector3(0, 0.9, -5), ai.profile))
			await ticks(1)
		near(levels[-1], light)
	check(levels[5] < levels[1] and levels[1] < levels[3], str(levels))
	await get_tree().physics_frame
	equal(
		APS.get_light_level_for(Vector3(2, 1, -5), null), APS.get_light_level_at(Vector3(2, 1, -5))
	)
	var ask := APS.get_light_level_for.bind(Vector3.ZERO, APSProfile.new())
	await one_error(["get_light_level_for", "no vision"], ask)
