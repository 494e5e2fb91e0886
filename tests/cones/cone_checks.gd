extends "res://tests/cones/cone_level.gd"
## The words for holding a cone against its guard's eyes, and for reading its mesh.

const STANDING := APS.STANCE_STANDING
const HEIGHTS := {STANDING: 1.8, APS.STANCE_CROUCHED: 1.1}

# Made ahead, since with a physics thread a shape gets its size a tick later.
var _person: CapsuleShape3D = configure(CapsuleShape3D.new(), {radius = 0.3, height = 1.6})


## Seeded places on the floor, around a guard at the origin, where a person has room to stand.
func places(count: int, reach: float, half_angle: float) -> Array:
	var random: RandomNumberGenerator = configure(RandomNumberGenerator.new(), {seed = 5})
	var space := get_world_3d().direct_space_state
	var room := PhysicsShapeQueryParameters3D.new()
	room.shape = _person
	var found := []
	while found.size() < count:
		var at := bearing(reach * sqrt(random.randf()), random.randf_range(-1, 1) * half_angle)
		var down := PhysicsRayQueryParameters3D.create(at + Vector3.UP * 2.5, at + Vector3.DOWN)
		at = space.intersect_ray(down).get("position", at)
		room.transform.origin = at + Vector3.UP
		if space.intersect_shape(room).is_empty():
			found.append(at)
	return found


## Stands a target at each place, and compares who gets suspected with what the cone says.
func check_agreement(title: String, ai: APSPerception, reach := 21.0, half_angle := 70.0):
	configure(ai.profile, {max_tracked_targets = 256, hearing = null, touch = null})
	ai.profile.vision.notice_rate = 20.0
	var cone := cone_of(ai)
	await ticks(3)
	await get_tree().physics_frame
	var spots := places(500, reach, half_angle)
	for stance in HEIGHTS:
		var counts := {agreed = 0, noticed = 0}
		for batch in 2:
			var targets := spots.slice(250 * batch, 250 * batch + 250).map(
				figure.bind(HEIGHTS[stance])
			)
			for target in targets:
				target.collision_layer = 0
			await seconds(1.0)
			await get_tree().physics_frame
			for target in targets:
				var is_noticed := ai.get_state(target) != APS.STATE_UNDETECTED
				counts.noticed += int(is_noticed)
				counts.agreed += int(cone.contains(target.position, stance) == is_noticed)
			ai.forget_all_targets()
			targets.map(func(target): target.free())
		print("Cone of %s, %s m tall, of 500: %s" % [title, HEIGHTS[stance], counts])
		check(counts.agreed >= 490 and counts.noticed in range(61, 440), title + str(counts))


## The corners of each triangle, in the world.
func corners(cone: APSVisionCone) -> PackedVector3Array:
	if cone.mesh.get_surface_count() == 0:
		return []
	var arrays := cone.mesh.surface_get_arrays(0)
	var points: PackedVector3Array = cone.global_transform * arrays[Mesh.ARRAY_VERTEX]
	return Array(arrays[Mesh.ARRAY_INDEX]).map(func(index): return points[index])


## How many times the cones get a new mesh in this many ticks, with a step before each.
func redraws_over(cones: Array, count: int, step := func(): pass) -> int:
	var redrawn := {}
	var notes := cones.map(
		func(cone): return func(): redrawn[[cone, Engine.get_physics_frames()]] = true
	)
	for index in cones.size():
		cones[index].mesh.changed.connect(notes[index])
	for tick in count:
		step.call()
		await ticks(1)
	for index in cones.size():
		cones[index].mesh.changed.disconnect(notes[index])
	return redrawn.size()


## A static body with one shape of this class.
func solid(kind: String, settings: Dictionary, at := Vector3.ZERO) -> StaticBody3D:
	var made := StaticBody3D.new()
	var shape: Shape3D = configure(ClassDB.instantiate(kind), settings)
	made.add_child(configure(CollisionShape3D.new(), {shape = shape}))
	return place(made, at)


func hills() -> StaticBody3D:
	var heights := PackedFloat32Array()
	for index in 61 * 61:
		heights.append(0.9 * sin((index % 61 - 30) * 0.4) * cos(floori(index / 61.0) * 0.35))
	return solid("HeightMapShape3D", {map_width = 61, map_depth = 61, map_data = heights})
