extends "res://tests/support/people.gd"
## Floors that move, floors between storeys, and targets that leave the floor.


## Carries the actors on a deck for three seconds. Each walks by its own entry in `walks`.
func _ride(deck: Node3D, velocity: Vector3, walks: Dictionary):
	for tick in 180:
		await get_tree().physics_frame
		if tick > 20:
			deck.position += velocity / 60
		for rider in walks:
			rider.velocity = walks[rider] + Vector3.DOWN
			rider.move_and_slide()


func _deck(kind := "AnimatableBody3D") -> PhysicsBody3D:
	var deck := hull(kind)
	add_box(deck, Vector3(0, -0.5, 0), Vector3(40, 1, 40))
	return deck


func test_standing_on_a_lift_or_a_train_is_standing_still():
	var rear_view := profile({vision = sense("vision", {enable_rear_motion_cone = true})})
	for velocity in [Vector3(0, 2, 0), Vector3(8, 0, 0)]:
		for kind in [preset("zombie"), rear_view]:
			var ai := guard({profile = kind})
			var heard := SignalLog.new(ai)
			var thief := figure(Vector3(0, 0, 2))
			await _ride(_deck(), velocity, {ai.get_parent(): Vector3.ZERO, thief: Vector3.ZERO})
			check(thief.position.length() > 4, "it was not carried")
			equal(heard.story(), [], str(velocity))
			await clear_level()


func test_riders_may_be_children_of_any_moving_node_or_stand_on_a_belt():
	var train: Node3D = place(Node3D.new())
	_deck("StaticBody3D").reparent(train)
	var heard := SignalLog.new(guard({profile = preset("zombie")}, Vector3.ZERO, train))
	mark(place(Node3D.new(), Vector3(0, 0, 2), train))
	await glide(train, Vector3(8, 0, 0), 2)
	equal(heard.story(), [])
	await clear_level()

	var belt := _deck("StaticBody3D")
	belt.constant_linear_velocity = Vector3(2, 0, 0)
	var ai := guard_of("zombie")
	heard = SignalLog.new(ai)
	var thief := figure(Vector3(0, 0, 2))
	await _ride(belt, Vector3.ZERO, {ai.get_parent(): Vector3.ZERO, thief: Vector3.ZERO})
	check(thief.position.x > 4, "it was not carried")
	equal(heard.story(), [])


func test_walking_on_a_train_is_felt_and_believed_in_world_space():
	var ai := with_sense("vibration", {max_range = 30})
	var thief := figure(Vector3(0, 0, 2))
	await _ride(_deck(), Vector3(8, 0, 0), {ai.get_parent(): Vector3.ZERO, thief: Vector3.BACK * 3})
	near(ai.explain(thief).get_factors(&"vibration").motion, 0.5, 0.02)
	near(ai.get_belief_data(thief).velocity, Vector3(8, 0, 3), 0.1)


func test_eyes_that_follow_movement_ignore_the_train():
	var ai := guard({eye_direction_mode = APS.EYE_MOVEMENT})
	await _ride(_deck(), Vector3(8, 0, 0), {ai.get_parent(): Vector3.BACK})
	near(gaze_of(ai), Vector3.BACK, 0.05)


func test_a_floor_muffles_the_steps_on_it_and_those_under_it():
	var plane: PlaneMesh = configure(PlaneMesh.new(), {size = Vector2(20, 20)})
	for is_plane in [false, true]:
		for heights in [[0.0, 3.2], [3.2, 0.0]]:
			var slab := wall(Vector3(0, 3, 0), Vector3(20, 0.2, 20))
			if is_plane:
				configure(slab.get_child(0), {shape = plane.create_trimesh_shape()})
				slab.get_child(0).position.y = 0.2
			var ai := guard({}, Vector3.UP * heights[0])
			var thief := figure(Vector3(0, heights[1], 2))
			await ticks(3)
			APS.emit_sound(thief, preset("sounds/footstep"))
			await seconds(0.25)
			near(ai.explain(thief).get_factors(&"hearing").walls, exp(-0.4))
			await clear_level()


func test_only_a_grounded_character_is_predicted_without_its_jump_or_its_fall():
	var modes := {
		CharacterBody3D.MOTION_MODE_GROUNDED: 0.0, CharacterBody3D.MOTION_MODE_FLOATING: 1.5
	}
	for mode in modes:
		for climb in [4.5, -4.5]:
			var ai := guard_of("soldier")
			var heard := SignalLog.new(ai)
			var thief := figure(Vector3(0, 0, -12))
			thief.motion_mode = mode
			wall(Vector3(5, -10, -11), Vector3(8, 20, 0.2))
			await until_state(ai, thief, APS.STATE_TRACKED)
			await glide(thief, Vector3(4, climb, 0), 1.2)
			var lost := heard.last("ai_lost")
			near(lost.predicted - lost.last_known, Vector3(6, climb * modes[mode], 0), 0.01)
			await clear_level()
