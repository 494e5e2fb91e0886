extends "res://tests/support/stage.gd"
## Lamps, and volumes with conditions of their own.

## The middle of a player at its usual spot.
const MIDDLE := Vector3(0, 0.9, -5)


## A lamp 2 m over that point, which puts 0.5 * (1 - 0.4^4)^2 on it.
func _lamp(lamp: Light3D, settings := {}) -> Light3D:
	return place(configure(lamp, settings), MIDDLE + Vector3.UP * 2)


## What the light gem shows. The guard must find the same.
func _light(ai: APSPerception, thief: Node3D) -> float:
	APS.get_light_level_at(MIDDLE)
	await seconds(0.3)
	var level := APS.get_light_level_at(MIDDLE)
	near(ai.explain(thief).get_factors(&"vision").light, lerpf(0.1, 1, level))
	return level


func test_lamps_count_as_they_spawn_flicker_move_and_hide():
	APS.ambient_light = 0.1
	var ai := guard()
	var thief := player()
	near(await _light(ai, thief), 0.1)
	var lamp := _lamp(OmniLight3D.new())
	near(await _light(ai, thief), 0.1 + 0.4747)
	configure(lamp, {light_energy = 0.5, light_color = Color.GREEN})
	near(await _light(ai, thief), 0.1 + 0.4747 * 0.5 * 0.7152)
	lamp.light_energy = 10
	near(await _light(ai, thief), 1.0)
	lamp.hide()
	near(await _light(ai, thief), 0.1)
	lamp.show()
	lamp.position.x = 30
	near(await _light(ai, thief), 0.1)
	lamp.free()
	near(await _light(ai, thief), 0.1)


func test_a_wall_stops_only_a_lamp_that_casts_shadows():
	APS.ambient_light = 0
	var ai := guard()
	var thief := player()
	var lamp := _lamp(OmniLight3D.new(), {shadow_enabled = true})
	wall(lamp.position - Vector3.UP * 0.1, Vector3(0.2, 0.2, 0.2))
	near(await _light(ai, thief), 0.4747, 0.005, "its own fitting")
	wall(Vector3(0, 2.2, -5), Vector3(2, 0.1, 2))
	near(await _light(ai, thief), 0.0)
	lamp.shadow_enabled = false
	near(await _light(ai, thief), 0.4747)


func test_a_spot_light_lights_only_its_cone():
	APS.ambient_light = 0
	var ai := guard()
	var thief := player()
	var lamp := _lamp(SpotLight3D.new(), {spot_angle = 60})
	near(await _light(ai, thief), 0.0)
	lamp.rotation_degrees.x = -45
	near(await _light(ai, thief), 0.4747 * (1 - (1 - cos(PI / 4)) / 0.5))


func test_lamps_need_use_scene_lights():
	APS.ambient_light = 0
	_lamp(OmniLight3D.new())
	near(await factor(watcher({use_scene_lights = false}), player(), "light"), 0.1)


func test_the_light_gem_works_before_any_ai_exists():
	APS.ambient_light = 0
	_lamp(OmniLight3D.new())
	near(APS.get_light_level_at(MIDDLE), 0.4747)
	await one_error(["get_light_level_at", "finite"], APS.get_light_level_at.bind(Vector3.INF))


func test_each_condition_comes_from_the_highest_volume_that_sets_it():
	var ai := guard()
	var thief := player()
	var wide := {priority = 1, override_light = true, light_level = 0.5, override_rain = true}
	volume(Vector3.ZERO, wide)
	var nook := {shape = APS.SHAPE_BOX, size = Vector3(2, 2, 2), override_light = true}
	var dark := volume(MIDDLE, nook)
	near(await _light(ai, thief), 0.5)
	dark.priority = 2
	near(await _light(ai, thief), 0.0)
	near(await factor(ai, thief, "weather"), 0.5)
	dark.position.x = 1.1
	near(await _light(ai, thief), 0.5)


func test_light_and_vision_range_are_read_at_the_target_and_rain_at_the_ai():
	var ai := guard()
	var thief := player(bearing(30, 0))
	var settings := {radius = 3, vision_range_scale = 2, override_rain = true, rain = 0.2}
	var zone := volume(thief.position, settings)
	near(await reading(ai, thief), 1 - 0.75 * 0.75)
	thief.position = bearing(10, 0)
	zone.position = Vector3.ZERO
	near(await reading(ai, thief), 0.75 * 0.8)
	zone.free()
	near(await reading(ai, thief), 0.75)


func test_range_scales_stretch_hearing_and_smell():
	var ai := guard({profile = profile({hearing = sense("hearing"), smell = sense("smell")})})
	var heard := SignalLog.new(ai)
	volume(Vector3.ZERO, {radius = 3, hearing_range_scale = 2, smell_range_scale = 4})
	APS.emit_sound_at_location(ahead(12), preset("sounds/footstep"))
	near(await factor(ai, player(level_with_eyes(12)), "distance", &"smell"), 0.25)
	near(heard.last("ai_hear").loudness, 1 - 0.75 * 0.75)
