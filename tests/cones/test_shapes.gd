extends "res://tests/cones/cone_checks.gd"
## A cone agrees with its guard's eyes over every kind of collider.


func box_faces(size: Vector3) -> PackedVector3Array:
	return configure(BoxMesh.new(), {size = size}).get_faces()


func test_round_and_convex_shapes_on_a_world_boundary():
	solid("WorldBoundaryShape3D", {})
	solid("SphereShape3D", {radius = 1.2}, Vector3(-4, 0.6, -6))
	solid("CapsuleShape3D", {radius = 0.7, height = 4.0}, Vector3(4, 0.7, -5)).rotate_z(1.3)
	solid("CylinderShape3D", {radius = 1.0, height = 3.0}, Vector3(0, 1.5, -9))
	var wedge: PackedVector3Array = (
		configure(PrismMesh.new(), {size = Vector3(4, 2, 1)}).get_faces()
	)
	solid("ConvexPolygonShape3D", {points = wedge}, Vector3(-10, 1, -8)).rotate_y(0.7)
	solid("BoxShape3D", {size = Vector3.ONE}, Vector3(-3, 1, -12)).scale = Vector3.ONE * 2
	await check_agreement("round shapes", sentry())


func test_meshes_from_either_side():
	solid("ConcavePolygonShape3D", {data = box_faces(Vector3(60, 1, 60))}, Vector3.DOWN / 2)
	solid("ConcavePolygonShape3D", {data = box_faces(Vector3(3, 1.3, 1))}, Vector3(0, 0.65, -4))
	var sheet: PackedVector3Array = configure(QuadMesh.new(), {size = Vector2(3, 6)}).get_faces()
	solid("ConcavePolygonShape3D", {data = sheet}, Vector3(-5, 0, -6))
	solid("ConcavePolygonShape3D", {data = sheet}, Vector3(5, 0, -6)).rotate_y(PI)
	var both := {data = sheet, backface_collision = true}
	solid("ConcavePolygonShape3D", both, Vector3(0, 0, -12)).rotate_y(PI)
	for is_two_sided in [true, false]:
		var ai := sentry({two_sided_walls = is_two_sided})
		await check_agreement("meshes", ai)
		ai.get_parent().free()


func test_one_sided_ground_that_was_made_on_the_server_at_any_height():
	var sheet: PackedVector3Array = configure(PlaneMesh.new(), {size = Vector2(60, 60)}).get_faces()
	var shape: Shape3D = configure(ConcavePolygonShape3D.new(), {data = sheet})
	var made := PhysicsServer3D.body_create()
	PhysicsServer3D.body_set_mode(made, PhysicsServer3D.BODY_MODE_STATIC)
	PhysicsServer3D.body_add_shape(made, shape.get_rid())
	PhysicsServer3D.body_set_space(made, get_world_3d().space)
	for height in [-15.0, 0.0, 12.0, 300.0]:
		var placed := Transform3D(Basis(), Vector3.UP * height)
		PhysicsServer3D.body_set_state(made, PhysicsServer3D.BODY_STATE_TRANSFORM, placed)
		await ticks(2)
		var ai := sentry({}, Vector3.UP * (height + 3))
		var cone := cone_of(ai)
		await get_tree().physics_frame
		check(cone.contains(Vector3(0, height, -10)), str(height))
		ai.get_parent().free()
	PhysicsServer3D.free_rid(made)


func test_hills():
	hills()
	await check_agreement("hills", sentry())


func test_csg_and_a_grid_map():
	var room: CSGBox3D = configure(
		CSGBox3D.new(), {size = Vector3(8, 6, 0.4), use_collision = true}
	)
	var hole := {operation = CSGShape3D.OPERATION_SUBTRACTION, size = Vector3(2, 4, 2)}
	room.add_child(configure(CSGBox3D.new(), hole))
	place(room, Vector3(-5, 0, -6))
	var library := MeshLibrary.new()
	for item in 2:
		var size := Vector3(2, [0.5, 1.3][item], 2)
		var lift := Transform3D(Basis(), Vector3.UP * [-0.25, 0.65][item])
		library.create_item(item)
		library.set_item_shapes(item, [configure(BoxShape3D.new(), {size = size}), lift])
	var grid: GridMap = configure(GridMap.new(), {mesh_library = library, cell_center_y = false})
	for index in 24 * 14:
		grid.set_cell_item(Vector3i(index % 24 - 12, 0, 1 - floori(index / 24.0)), 0)
	for cell in [Vector3i(1, 0, -3), Vector3i(2, 0, -3), Vector3i(-1, 0, -6)]:
		grid.set_cell_item(cell, 1)
	place(grid)
	await ticks(6)
	await check_agreement("CSG and a grid map", sentry())


func test_bodies_that_were_made_on_the_server_and_one_with_many_shapes():
	var fence := wall(Vector3(0, -1, 0), Vector3(60, 1, 60))
	for index in 300:
		add_box(fence, Vector3(2 + 0.02 * index, 1.5, -7), Vector3(0.03, 4, 0.3))
	var made := PhysicsServer3D.body_create()
	var shape: BoxShape3D = configure(BoxShape3D.new(), {size = Vector3(3, 5, 1)})
	PhysicsServer3D.body_set_mode(made, PhysicsServer3D.BODY_MODE_STATIC)
	PhysicsServer3D.body_add_shape(made, shape.get_rid(), Transform3D(Basis(), Vector3.LEFT))
	var placed := Transform3D(Basis(Vector3.UP, 0.5), Vector3(-2, 0, -6))
	PhysicsServer3D.body_set_state(made, PhysicsServer3D.BODY_STATE_TRANSFORM, placed)
	PhysicsServer3D.body_set_space(made, get_world_3d().space)
	var ai := sentry()
	await check_agreement("server bodies", ai)
	var cone := cone_of(ai)
	check(not cone.contains(Vector3(-6, 0, -11)))
	PhysicsServer3D.free_rid(made)
	check(await until(cone.contains.bind(Vector3(-6, 0, -11), STANDING), 1.0))


func test_stairs_and_a_pit():
	wall(Vector3(0, -1, 24), Vector3(60, 1, 60))
	wall(Vector3(0, -1, -24), Vector3(60, 1, 30))
	wall(Vector3(0, -1.9, -7.5), Vector3(60, 1, 3))
	for step in 12:
		wall(Vector3(-5, 0, -10 - 0.45 * step), Vector3(5, 0.18 * (step + 1), 0.45))
	await check_agreement("stairs and a pit", sentry())


func test_a_shutter_a_hatch_and_bars():
	ground()
	wall(Vector3(-7, 1, -5), Vector3(8, 2, 0.2))
	wall(Vector3(0, 0, -2), Vector3(1.6, 1, 0.2))
	wall(Vector3(0, 1.5, -2), Vector3(1.6, 1.8, 0.2))
	for bar in 14:
		wall(Vector3(2 + 0.35 * bar, 0, -4), Vector3(0.06, 2.5, 0.06))
	await check_agreement("a shutter, a hatch and bars", sentry())


func test_a_door_that_swings():
	ground()
	for side in [-1, 1]:
		wall(Vector3(3 * side, 0, -3), Vector3(3, 3, 0.2))
	var door := hull("AnimatableBody3D", Vector3(-1.5, 0, -3))
	door.sync_to_physics = false
	add_box(door, Vector3(1.5, 1.5, 0), Vector3(3, 3, 0.1))
	var ai := sentry()
	var cone := cone_of(ai)
	camera_above()
	var disagreements := 0
	for tick in 60:
		door.rotate_y(0.025)
		await ticks(1)
		await get_tree().physics_frame
		for degrees in range(-24, 25, 4):
			var at := bearing(10, degrees)
			disagreements += int(cone.contains(at) != (ai.get_visibility_at(at) >= 0.15))
	check(disagreements <= 60 * 13 * 0.02, str(disagreements))
	await check_agreement("an open door", ai, 21.0, 50.0)


func test_a_driver_sees_out_of_the_car_and_a_camera_out_of_its_housing():
	ground()
	var car := hull("RigidBody3D")
	add_box(car, Vector3(0, 1.5, -1), Vector3(2, 3, 0.1))
	var mast := hull("StaticBody3D", Vector3(30, 0, 0))
	add_box(mast, Vector3(0, 2, 0), Vector3.ONE * 0.5)
	add_box(mast, Vector3(-3, 1.5, -4), Vector3(2, 3, 0.2))
	var camera: APSPerception = place(APSPerception.new(), Vector3.UP * 2, mast)
	var cones := [cone_of(guard({}, Vector3.ZERO, car)), cone_of(camera)]
	await ticks(3)
	await get_tree().physics_frame
	check(cones[0].contains(Vector3(0, 0, -8)))
	equal([Vector3(30, 0, -8), Vector3(24, 0, -8)].map(cones[1].contains), [true, false])
