extends "res://tests/2d/plane.gd"
## 2D light is what the renderer draws. tests/rendered holds it against real pixels.

const BAR := Rect2(40, -40, 8, 80)
const BEYOND := Vector2(64, 0)


func light_at(point: Vector2) -> float:
	await ticks(2)
	await physics_open()
	return APS.get_light_level_at_2d(point)


## The light that a guard reads on a player.
func light_on(thief: Node2D) -> float:
	var ai := with_sense_2d("vision", {darkness_min_detection = 0.01})
	ai.get_parent().position = thief.position - Vector2(4 * M, 0)
	await seconds(0.3)
	var light: float = await factor(ai, thief, "light")
	ai.get_parent().free()
	return light


func test_an_occluder_casts_a_shadow_and_a_collider_does_not():
	APS.ambient_light = 0.0
	lamp_2d(Vector2.ZERO, 128, {shadow_enabled = true})
	wall_2d(BAR.get_center(), BAR.size)
	near(await light_at(BEYOND), 0.5, 0.02)
	var bar := occluder(BAR)
	equal(await light_at(BEYOND), 0.0)
	for change in [{visible = false}, {occluder_light_mask = 2}, {position = Vector2(0, 900)}]:
		configure(bar, change)
		near(await light_at(BEYOND), 0.5, 0.02, str(change))
		configure(bar, {visible = true, occluder_light_mask = 1, position = Vector2.ZERO})
		equal(await light_at(BEYOND), 0.0, str(change))


func test_a_players_own_occluder_does_not_hide_them():
	APS.ambient_light = 0.0
	lamp_2d(Vector2.ZERO, 128, {shadow_enabled = true})
	var thief := player_2d(BEYOND)
	occluder(Rect2(-8, -8, 16, 16), {}, thief)
	near(await light_on(thief), 0.5, 0.02)


func test_a_torch_on_a_wall_tile_does_not_light_the_next_room_until_the_tile_goes():
	APS.ambient_light = 0.0
	var layer := tile_map(["   #", "   #", "   #"])
	var torch := lamp_2d(Vector2.ZERO, 192, {shadow_enabled = true})
	for x in [90, 100]:
		torch.position = Vector2(x, 48)
		equal(await light_at(Vector2(152, 48)), 0.0)
	layer.erase_cell(Vector2i(3, 1))
	await seconds(0.25)
	check(await light_at(Vector2(152, 48)) > 0.5)


func test_lights_of_a_hud_or_a_backdrop_or_for_show_do_not_count():
	APS.ambient_light = 0.0
	var thief := player_2d(Vector2.ZERO)
	var hud := CanvasLayer.new()
	thief.add_child(hud)
	lamp_2d(Vector2.ZERO, 128, {range_layer_min = 1, range_layer_max = 1}, hud)
	lamp_2d(Vector2.ZERO, 128, {range_z_max = -1})
	lamp_2d(Vector2.ZERO, 128, {}, thief).add_to_group(&"aps_ignore")
	equal(await light_at(Vector2.ZERO), 0.0)
	near(await light_on(thief), 0.01)


func test_a_3d_glow_for_show_does_not_count_either():
	APS.ambient_light = 0.0
	var glow: Node = place(OmniLight3D.new(), Vector3.UP)
	check(APS.get_light_level_at(Vector3.ZERO) > 0.5)
	glow.add_to_group(&"aps_ignore")
	await ticks(1)
	equal(APS.get_light_level_at(Vector3.ZERO), 0.0)


func test_a_lamp_counts_if_it_lights_the_players_sprite():
	APS.ambient_light = 0.0
	var thief := player_2d(BEYOND)
	place(configure(Sprite2D.new(), {light_mask = 2}), Vector2.ZERO, thief)
	var lamp := lamp_2d(Vector2.ZERO, 128, {range_item_cull_mask = 2})
	near(await light_on(thief), 0.5, 0.02)
	near(await light_at(BEYOND), 0.5, 0.02)
	lamp.range_item_cull_mask = 1
	near(await light_on(thief), 0.01)


func test_night_is_the_darker_of_a_canvas_modulate_and_the_ambient_light():
	var night: Node = place(configure(CanvasModulate.new(), {color = Color(0.3, 0.3, 0.3)}), BEYOND)
	near(await light_at(BEYOND), 0.3)
	APS.ambient_light = 0.1
	near(await light_at(BEYOND), 0.1)
	APS.ambient_light = 1.0
	night.color = Color(0.02, 0.02, 0.05)
	var ai := guard_2d()
	var thief := player_2d(Vector2(300, 0))
	await seconds(5)
	check(ai.get_state(thief) < APS.STATE_DETECTED)
	night.hide()
	check(await until_state(ai, thief, APS.STATE_DETECTED, 2))


func test_a_directional_light_shines_down_its_y_axis():
	APS.ambient_light = 0.1
	place(configure(DirectionalLight2D.new(), {energy = 0.5, shadow_enabled = true}), Vector2.ZERO)
	occluder(BAR)
	near(await light_at(Vector2(44, -100)), 0.6)
	near(await light_at(Vector2(44, 100)), 0.1)


func test_a_black_mix_lamp_darkens_the_day():
	lamp_2d(Vector2.ZERO, 128, {blend_mode = Light2D.BLEND_MODE_MIX, color = Color.BLACK})
	near(await light_at(BEYOND), 0.5, 0.02)


func test_a_lamp_with_its_texture_stripped_is_round():
	APS.ambient_light = 0.0
	var lamp := lamp_2d(Vector2.ZERO, 128)
	lamp.texture = lamp.texture.create_placeholder()
	near(await light_at(BEYOND), 0.5, 0.02)


func test_a_lamp_follows_a_new_gradient():
	APS.ambient_light = 0.0
	var texture: GradientTexture2D = configure(GradientTexture2D.new(), {gradient = Gradient.new()})
	lamp_2d(Vector2.ZERO, 128, {texture = texture})
	near(await light_at(Vector2.ZERO), 0.5, 0.02)
	texture.gradient = Gradient.new()
	for color in [Color.WHITE, Color.BLACK]:
		texture.gradient.colors = [color, color]
		near(await light_at(Vector2.ZERO), color.r)
