extends "res://tests/2d/plane.gd"
## Side-on and isometric games, and the ways that a 2D guard faces.

const SIDE_ON := 1
const ISOMETRIC := 2


func view(kind: int):
	ProjectSettings.set_setting("aps/2d/view", kind)
	await ticks(2)


## A body 1.75 m tall with its origin at its feet.
func upright(at: Vector2, part: Node):
	var actor: CharacterBody2D = place(CharacterBody2D.new(), at)
	shape_2d(actor, configure(RectangleShape2D.new(), {size = Vector2(18, 56)}), Vector2(0, -28))
	actor.add_child(part)
	return part


func fall(actor: CharacterBody2D, count: int):
	for tick in count:
		await get_tree().physics_frame
		actor.velocity.y += 980 / 60.0
		actor.move_and_slide()
	await get_tree().process_frame


func gaze(ai: Node):
	return ai.get_eye_view_point().x if ai is Node2D else -ai.get_eye_view_point().basis.z


func has(ai: Node, target: Node) -> bool:
	return ai.get_state(target) in [APS.STATE_DETECTED, APS.STATE_TRACKED]


func actor_with(property: String, actor: Node) -> Node:
	var script: GDScript = configure(
		GDScript.new(), {source_code = "extends Node\nvar " + property}
	)
	script.reload()
	actor.set_script(script)
	return actor


func test_side_on_eyes_are_in_the_head_and_the_view_may_change():
	var ai = upright(Vector2.ZERO, APSPerception2D.new())
	near(ai.get_eye_view_point().origin, Vector2(0, -28))
	await view(SIDE_ON)
	near(ai.get_eye_view_point().origin, Vector2(0, -50.4))


func test_side_on_a_head_shows_over_a_crate():
	await view(SIDE_ON)
	var ai = upright(Vector2.ZERO, APSPerception2D.new())
	var thief: Node = upright(Vector2(200, 0), APSTarget2D.new()).get_parent()
	wall_2d(Vector2(170, -20), Vector2(16, 40))
	await seconds(1)
	near(await factor(ai, thief, "exposure"), 1 / 2.6)
	await physics_open()
	check(ai.get_visibility_at(Vector2(200, 0)) > 0)
	equal(ai.get_visibility_at(Vector2(200, 0), APS.STANCE_CROUCHED), 0.0)


func test_side_on_a_guard_does_not_stare_at_the_floor_after_a_drop():
	await view(SIDE_ON)
	wall_2d(Vector2(0, 8), Vector2(900, 16))
	var ai = upright(Vector2(0, -16), APSPerception2D.new())
	ai.eye_direction_mode = APS.EYE_MOVEMENT
	await fall(ai.get_parent(), 60)
	near(gaze(ai), Vector2.RIGHT)
	await glide_2d(ai.get_parent(), Vector2(-60, -90), 0.5)
	near(gaze(ai), Vector2.LEFT)


func test_side_on_the_near_range_ends_just_over_the_head():
	await view(SIDE_ON)
	APS.ambient_light = 0.0
	var ai = upright(Vector2.ZERO, APSPerception2D.new())
	var ninja: Node = upright(Vector2(0, -72), APSTarget2D.new()).get_parent()
	await seconds(5)
	check(not has(ai, ninja))
	ninja.position = Vector2(24, 0)
	await seconds(2)
	check(has(ai, ninja))


func test_side_on_a_prediction_does_not_carry_on_a_fall_even_after_a_load():
	await view(SIDE_ON)
	wall_2d(Vector2(0, 8), Vector2(2000, 16))
	var ai = upright(Vector2.ZERO, APSPerception2D.new())
	ai.profile = configure(preset("stealth_guard").duplicate(true), {enable_prediction = true})
	var thief: Node = upright(Vector2(200, 0), APSTarget2D.new()).get_parent()
	await seconds(2)
	thief.velocity = Vector2(50, -300)
	await fall(thief, 32)
	equal(APS.load_state(APS.save_state()), OK)
	var ahead_by: Vector2 = ai.get_predicted_position(thief) - ai.get_last_known_position(thief)
	check(ahead_by.x > 10 and ahead_by.y == 0, str(ahead_by))


func test_side_on_a_scent_does_not_pass_a_floor():
	await view(SIDE_ON)
	wall_2d(Vector2(0, -100), Vector2(2000, 16))
	var dog = upright(
		Vector2.ZERO, configure(APSPerception2D.new(), {profile = preset("guard_dog")})
	)
	var thief: Node = upright(Vector2(20, -108), APSTarget2D.new()).get_parent()
	await seconds(5)
	equal(dog.get_confidence(thief), 0.0)


func test_isometric_ranges_angles_and_cones_are_on_the_ground():
	await view(ISOMETRIC)
	var readings := []
	for degrees in [0, 45, 90]:
		var on_screen := func(turn, metres):
			return Vector2.from_angle(deg_to_rad(turn)) * Vector2(M, M / 2) * metres
		var ai := guard_2d()
		ai.rotation = on_screen.call(degrees, 1).angle()
		var cone: APSVisionCone2D = place(APSVisionCone2D.new(), Vector2.ZERO, ai.get_parent())
		var thief := player_2d(on_screen.call(degrees + 20, 12))
		await seconds(0.5)
		readings.append(await reading(ai, thief))
		equal(
			[12, 21].map(func(it): return cone.contains(on_screen.call(degrees, it))), [true, false]
		)
		near(ai.get_last_known_position(thief), thief.position, 0.01)
		await clear_level()
	check(readings[0] > 0.2)
	near(readings[1], readings[0])
	near(readings[2], readings[0])


func test_movement_eyes_follow_a_grid_step_and_not_a_teleport():
	for step in [16, 32, 64, 128]:
		var ai := guard_2d({eye_direction_mode = APS.EYE_MOVEMENT})
		for way in [Vector2.DOWN, Vector2.LEFT]:
			await seconds(0.2)
			ai.get_parent().position += way * step
			await seconds(0.2)
			near(gaze(ai), way)
		ai.get_parent().position.y += 900
		await seconds(0.2)
		near(gaze(ai), Vector2.LEFT)


func test_eyes_follow_a_vector_an_angle_or_a_sign():
	var ai := guard_2d({facing_property = &"facing"}, Vector2.ZERO)
	var actor := actor_with("facing", ai.get_parent())
	for row in [
		[Vector2(0, 5), Vector2.DOWN],
		[Vector2.ZERO, Vector2.DOWN],
		[Vector2i.UP, Vector2.UP],
		[-1, Vector2.LEFT],
		[0, Vector2.LEFT],
		[PI / 2, Vector2.DOWN],
		[0.0, Vector2.RIGHT],
		[-1.0, Vector2.LEFT],
		[0.0, Vector2.LEFT],
	]:
		actor.facing = row[0]
		await ticks(3)
		near(gaze(ai), row[1], 0.001, str(row[0]))


func test_3d_eyes_follow_a_property_too():
	var ai := guard({facing_property = &"facing"})
	var actor := actor_with("facing", ai.get_parent())
	for row in [[Vector3.BACK, Vector3.BACK], [PI / 2, Vector3.LEFT], [1, Vector3.RIGHT]]:
		actor.facing = row[0]
		await ticks(3)
		near(gaze(ai), row[1])


func test_a_facing_property_that_is_missing_is_one_error():
	var misspell := func():
		guard_2d({facing_property = &"facng"})
		await ticks(10)
	await one_error(["facing_property", "Vector2"], misspell)


func test_art_that_faces_left_turns_the_eyes_round():
	var ai := guard_2d({eye_direction_mode = APS.EYE_SOCKET_ROTATION, art_faces_left = true})
	ai.eye_socket = place(Sprite2D.new(), Vector2.ZERO, ai.get_parent())
	near(gaze(ai), Vector2.LEFT)
	ai.eye_socket.flip_h = true
	near(gaze(ai), Vector2.RIGHT)


func test_a_player_who_pushes_a_crate_is_moving():
	var felt := []
	for has_crate in [false, true]:
		var ai := guard_2d({profile = profile({vibration = sense("vibration")})}, Vector2(3, 2) * M)
		var hero := player_2d(Vector2.ZERO)
		var crate: RigidBody2D = disc(
			Vector2(0.62 * M, 0 if has_crate else -900), self, "RigidBody2D"
		)
		crate.gravity_scale = 0.0
		felt.append(0.0)
		for tick in 120:
			await get_tree().physics_frame
			hero.velocity = Vector2(5 * M, 0)
			hero.move_and_slide()
			crate.linear_velocity = Vector2(4 * M, 0)
			felt[-1] = maxf(felt[-1], ai.get_confidence(hero))
		await clear_level()
	check(felt[1] > felt[0] / 2, str(felt))
