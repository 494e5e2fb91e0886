extends "res://tests/2d/plane.gd"
## Walls block sight, light, sound and queries on whichever layer a game has put them.

const LAYER_5 := 16


func with_setting(setting: String, value: Variant, action: Callable):
	var old: Variant = ProjectSettings.get_setting(setting)
	ProjectSettings.set_setting(setting, value)
	await ticks(2)
	await action.call()
	ProjectSettings.set_setting(setting, old)
	await ticks(2)


func sees(ai: Node, target: Node) -> bool:
	await seconds(0.5)
	return ai.can_see(target)


## What a guard, a dog, a lamp, a cone and a query make of one wall, with all scenery on this layer.
func effects_of_scenery_on(layer: int) -> Array:
	APS.ambient_light = 0.2
	var solid := wall(Vector3(0, 0, -2), Vector3(8, 3, 0.3))
	bake()
	for scenery in [solid, get_node("Ground")]:
		scenery.collision_layer = layer
	var ai := guard()
	var dog := guard({profile = preset("guard_dog")}, Vector3.RIGHT)
	var cone: APSVisionCone = place(APSVisionCone.new(), Vector3.ZERO, ai.get_parent())
	var thief := player(Vector3(0, 0, -4))
	place(
		configure(OmniLight3D.new(), {shadow_enabled = true, light_energy = 3}), Vector3(0, 2, -1)
	)
	var heard := SignalLog.new(ai)
	var query := asker(preset("queries/find_cover"), {}, Vector3(2, 0, 3))
	query.set_context(&"Threat", thief)
	await seconds(1)
	APS.emit_sound(thief, preset("sounds/gunshot"))
	await seconds(0.5)
	OS.delay_msec(100)
	await get_tree().physics_frame
	var effects := [
		heard.count("ai_see"),
		heard.last("ai_hear").loudness,
		dog.explain(thief).get_factors(&"smell").get("walls"),
		APS.get_light_level_at(thief.position + Vector3.UP),
		cone.contains(thief.position),
		(await run(query)).success,
	]
	await clear_level()
	return effects


func test_scenery_on_layer_5_does_all_that_it_does_on_layer_1():
	var usual := await effects_of_scenery_on(1)
	equal([usual[0], usual[4], usual[5]], [0, false, true])
	check(usual[1] < 2.2 and usual[2] < 1 and usual[3] < 0.21, str(usual))
	equal(await effects_of_scenery_on(LAYER_5), usual)


func test_so_do_tiles_in_2d_whatever_moves_on_layer_1():
	tile_map(["  #", "  #", "  #"]).tile_set.set_physics_layer_collision_layer(0, LAYER_5)
	wall_2d(cell(9, 9), Vector2(M, 8), "AnimatableBody2D")
	var ai := guard_2d({}, cell(0, 1))
	var thief := player_2d(cell(4, 1))
	check(not await sees(ai, thief))
	APS.emit_sound(thief, preset("sounds/gunshot"))
	await seconds(0.2)
	near(ai.explain(thief).get_factors(&"hearing").walls, exp(-0.4))


func test_with_scenery_on_layer_1_another_layer_blocks_only_if_it_is_named_or_chosen():
	ground()
	wall().collision_layer = LAYER_5
	var ai := guard()
	var thief := player()
	check(await sees(ai, thief), "an invisible wall")
	var expect := func(is_seen: bool): equal(await sees(ai, thief), is_seen)
	await with_setting("layer_names/3d_physics/layer_5", "Walls", expect.bind(false))
	await with_setting("layer_names/3d_physics/layer_5", "invisible_walls", expect.bind(true))
	await with_setting("layer_names/2d_physics/layer_5", "Walls", expect.bind(true))
	await with_setting("aps/3d/wall_layers", LAYER_5, expect.bind(false))
	await with_setting("aps/2d/wall_layers", LAYER_5, expect.bind(true))
	var wrong := with_setting.bind("aps/3d/wall_layers", "walls", expect.bind(true))
	await one_error(["aps/3d/wall_layers", "whole number"], wrong)


func test_a_mask_that_was_changed_keeps_its_meaning():
	wall().collision_layer = LAYER_5
	var thief := player()
	for mask in [1, 2, 3, LAYER_5, ~1]:
		equal(await sees(watcher({occlusion_mask = mask}), thief), mask in [2, 3], str(mask))


func test_a_wall_that_changes_its_layer_still_blocks_and_a_guard_is_no_scenery():
	var solid := wall()
	var statue: StaticBody3D = place(StaticBody3D.new(), Vector3(9, 0, 0))
	add_shape(statue, CapsuleShape3D.new(), Vector3.UP)
	var ai := guard()
	var thief := player()
	check(not await sees(ai, thief))
	solid.collision_layer = LAYER_5
	check(not await sees(ai, thief))


func test_ground_that_was_made_on_the_server_counts_too():
	var shape: BoxShape3D = configure(BoxShape3D.new(), {size = Vector3(30, 1, 30)})
	var ridge: BoxShape3D = configure(BoxShape3D.new(), {size = Vector3(30, 6, 1)})
	var terrain := PhysicsServer3D.body_create()
	PhysicsServer3D.body_set_mode(terrain, PhysicsServer3D.BODY_MODE_STATIC)
	PhysicsServer3D.body_add_shape(terrain, shape.get_rid(), Transform3D(Basis(), Vector3.DOWN / 2))
	PhysicsServer3D.body_add_shape(terrain, ridge.get_rid(), Transform3D(Basis(), ahead(3)))
	PhysicsServer3D.body_set_space(terrain, get_world_3d().space)
	wall(Vector3(9, 0, 9)).collision_layer = LAYER_5
	await ticks(2)
	check(not await sees(guard(), player()))
	PhysicsServer3D.free_rid(terrain)


func test_a_one_sided_wall_hides_from_both_sides_and_a_low_one_hides_as_much():
	var sheet: StaticBody3D = place(StaticBody3D.new(), Vector3(0, 0, -5))
	var quad: QuadMesh = configure(QuadMesh.new(), {size = Vector2(20, 2.6)})
	add_shape(sheet, quad.create_trimesh_shape(), Vector3.ZERO)
	var ai := guard()
	var thief := player(Vector3(0, 0, -5.5))
	var exposures := []
	for height in [0, 1.3]:
		for turn in [0, PI]:
			configure(sheet, {position = Vector3(0, height, -5), rotation = Vector3(0, turn, 0)})
			exposures.append(snappedf(await factor(ai, thief, "exposure"), 0.01))
	equal(exposures, [0.58, 0.58, 0.0, 0.0])
