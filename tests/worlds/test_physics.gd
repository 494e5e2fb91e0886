extends "res://tests/support/stage.gd"
## What APS assumes of the physics engines, and that it changes nothing in them.

const AHEAD := Vector3(0, 0, -10)
const SIGNALS := ["body_entered", "body_exited", "sleeping_state_changed"]


func solid(shape: Shape3D, at: Vector3) -> StaticBody3D:
	var made := StaticBody3D.new()
	add_shape(made, shape, Vector3.ZERO)
	return place(made, at)


## How many walls muffle a sound from here.
func walls_to(at: Vector3) -> float:
	var ai := with_sense("hearing")
	var source := player(at)
	await seconds(0.3)
	APS.emit_sound(source, preset("sounds/thrown_object"))
	await seconds(0.25)
	var share: float = ai.explain(source).get_factors(&"hearing").get(&"walls", 0.0)
	ai.get_parent().free()
	source.free()
	return -log(share) / 0.4


## Plays a seeded scene in a world of its own. Returns the bodies' signals, their states at each
## second, and how many touches were felt.
func play_scene(has_aps: bool) -> Dictionary:
	var view := SubViewport.new()
	view.own_world_3d = true
	add_child(view)
	var random := RandomNumberGenerator.new()
	random.seed = 3
	var scatter := func(reach): return random.randf_range(-reach, reach)
	add_box(place(StaticBody3D.new(), Vector3.ZERO, view), Vector3.DOWN, Vector3(60, 2, 60))
	var felt := []
	for at in [Vector3.ZERO, Vector3(6, 0, 0)]:
		var actor := body(at, 1.8, view)
		if has_aps:
			mark(actor)
			var ai: APSPerception = place(APSPerception.new(), Vector3.ZERO, actor)
			ai.ai_feel.connect(func(_instigator, type, _strength): felt.append(type))
	var began := Engine.get_physics_frames()
	var signals := []
	var note := func(index, title):
		signals.append("%d %d %s" % [Engine.get_physics_frames() - began, index, title])
	var states := []
	var crates := []
	for index in 12:
		var crate := RigidBody3D.new()
		add_box(crate, Vector3.ZERO, Vector3.ONE * 0.3)
		configure(crate, {contact_monitor = index % 2 == 0, max_contacts_reported = index % 3})
		for title in SIGNALS:
			crate.connect(title, func(_other = null): note.call(index, title))
		var at := bearing(3, 30 * index) + Vector3(scatter.call(0.2), 1.2, scatter.call(0.2))
		crate.linear_velocity = -at.slide(Vector3.UP) * (3.0 if index % 4 == 0 else 0.1)
		crates.append(place(crate, at, view))
	for second in 8:
		await seconds(1)
		states.append(crates.map(func(crate): return [crate.transform, crate.sleeping]))
	# Within one tick, Jolt's own order of signals varies from run to run.
	signals.sort()
	var outcome := {signals = signals.duplicate(), states = states, felt = felt.size()}
	view.free()
	return outcome


func test_a_scene_plays_the_same_with_and_without_aps():
	await ticks(1)
	var without := await play_scene(false)
	var with_aps := await play_scene(true)
	equal(with_aps.signals, without.signals)
	equal(with_aps.states, without.states)
	check(with_aps.felt > 0, "no guard felt a crate")
	check(without.states.back().all(func(state): return state[1]), "a crate never slept")
	check(without.signals.any(func(entry): return "body_entered" in entry), "no crate signalled")


func test_a_guard_feels_thrown_things_of_any_speed_that_report_no_contacts():
	for speed in [1.0, 5.0, 15.0]:
		for aside in [0.0, 0.25]:
			var felt := []
			with_sense("touch").ai_feel.connect(func(_who, type, _strength): felt.append(type))
			ball(Vector3(aside, 1, -1.5), Vector3.BACK * speed)
			ball(Vector3(0.6, 1, 1.5), Vector3.FORWARD * speed)
			await seconds(2)
			equal(felt.size(), 1, "touches at %s m/s, %s m aside:" % [speed, aside])
			await clear_level()


func test_every_shape_is_one_wall_and_one_veil():
	var mesh := BoxMesh.new()
	mesh.size = Vector3(3, 3, 1)
	for shape in [
		configure(BoxShape3D.new(), {size = mesh.size}),
		configure(SphereShape3D.new(), {radius = 1.5}),
		configure(CapsuleShape3D.new(), {height = 4.0, radius = 1.0}),
		configure(CylinderShape3D.new(), {height = 4.0, radius = 1.0}),
		mesh.create_convex_shape(),
		mesh.create_trimesh_shape(),
		configure(mesh.create_trimesh_shape(), {backface_collision = true}),
	]:
		var obstacle := solid(shape, Vector3(0, 0.8, -5))
		near(await walls_to(AHEAD), 1.0, 0.01, "%s:" % shape)
		var ai := watcher({surface_transmission = {leaves = 0.8}})
		var target := player(AHEAD)
		equal(await reading(ai, target), 0.0)
		obstacle.add_to_group(&"leaves")
		near(await reading(ai, target), 0.75 * 0.8, 0.015, "%s:" % shape)
		await clear_level()


func test_thin_walls_of_one_mesh_count_from_either_side():
	for is_two_sided in [false, true]:
		for facing in [0.0, PI]:
			var faces := PackedVector3Array()
			for z in [-2, 2]:
				faces.append_array([Vector3(-9, -5, z), Vector3(0, 9, z), Vector3(9, -5, z)])
			var shape := ConcavePolygonShape3D.new()
			shape.set_faces(faces)
			shape.backface_collision = is_two_sided
			solid(shape, AHEAD / 2).rotation.y = facing
			near(await walls_to(AHEAD), 2.0, 0.01)
			await clear_level()


## As terrain addons make it: a turned height map, on a server body that names a plain node.
func test_each_hill_blocks_and_is_one_wall():
	var heights := PackedFloat32Array()
	for index in 33 * 33:
		var x := index % 33
		heights.append(maxf(0.0, 3.0 - mini(absi(x - 20), absi(x - 27)) * 1.2) - 0.01)
	var terrain: Node3D = place(Node3D.new())
	var shape := PhysicsServer3D.heightmap_shape_create()
	var data := {width = 33, depth = 33, heights = heights, min_height = -0.01, max_height = 3.0}
	PhysicsServer3D.shape_set_data(shape, data)
	var land := PhysicsServer3D.body_create()
	PhysicsServer3D.body_set_mode(land, PhysicsServer3D.BODY_MODE_STATIC)
	PhysicsServer3D.body_set_space(land, get_world_3d().space)
	PhysicsServer3D.body_attach_object_instance_id(land, terrain.get_instance_id())
	PhysicsServer3D.body_add_shape(land, shape, Transform3D(Basis(Vector3.UP, PI / 2)))
	near(await walls_to(Vector3(0.37, 0, -7.5)), 1.0, 0.01)
	near(await walls_to(Vector3(0.37, 0, -14.5)), 2.0, 0.01)
	var ai := watcher()
	for x in [0.0, 0.5, 3.0]:
		var target := player(Vector3(x, 0, -7.5))
		equal(await reading(ai, target), 0.0)
		equal(ai.explain(target).get_occluder(&"vision"), terrain)
	PhysicsServer3D.free_rid(land)
	PhysicsServer3D.free_rid(shape)


func test_a_wall_still_hides_after_a_game_edits_every_ray_cast():
	var ai := watcher()
	var thief := player(AHEAD)
	wall()
	await seconds(0.5)
	var rays := get_tree().root.find_children("*", "RayCast3D", true, false)
	check(rays.size() > 0, "there is nothing to edit")
	for edit in [{collision_mask = 2}, {collide_with_bodies = false}, {rotation = Vector3.UP * PI}]:
		rays.map(func(ray): configure(ray, edit))
		await seconds(0.5)
		equal(ai.get_confidence(thief), 0.0, str(edit))
