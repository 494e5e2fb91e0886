extends SceneTree
## Compares APS's light levels with what the renderer draws, in 3D and 2D. It needs a display, so
## its name keeps it from tests/run.gd; `cargo xtask test render` runs it.

const Room := preload("res://tests/rendered/lamp_room.tscn")
const Room2D := preload("res://tests/rendered/lamp_room_2d.gd")
const LightProbe := preload("res://tests/rendered/light_probe.gd")
const Ranks := preload("res://tests/rendered/ranks.gd")

const REQUIRED_CORRELATION := 0.9
const POINTS := 100
const POINTS_2D := 2000
const SEED := 1
## The whole floor, from ankle height to above the head.
const BOUNDS := AABB(Vector3(-8.0, 0.2, -6.0), Vector3(16.0, 2.0, 12.0))
## The fewest lit points, and the fewest shadowed ones, that make the comparison mean something.
const FAIR_SHARE := 25

var _passed := 0
var _failed := 0


func _initialize():
	_run.call_deferred()


func _run():
	if DisplayServer.get_name() == "headless":
		_check(false, "nothing is drawn with --headless; run `cargo xtask test render`")
	else:
		_check_ranks()
		await _check_room()
		await _check_room_2d()
	print("%d passed, %d failed" % [_passed, _failed])
	quit(1 if _failed > 0 else 0)


func _check_ranks():
	# The ranks are 1.5, 1.5, 3, 4 and 1, 3, 2, 4.
	var tied := Ranks.correlation([0.0, 0.0, 1.0, 9.0], [1.0, 3.0, 2.0, 4.0])
	_check(is_equal_approx(tied, 3.0 / sqrt(4.5 * 5.0)), "tied values share a rank")


func _check_room():
	APS.ambient_light = 0.0
	# Only the probe's pictures count, and software OpenGL is slow to fill a window.
	root.disable_3d = true
	var room := Room.instantiate()
	root.add_child(room)
	var probe := LightProbe.new()
	room.add_child(probe)
	await _let_physics_settle()

	var points := _free_points(room.get_world_3d().direct_space_state)
	var levels := points.map(APS.get_light_level_at)
	var drawn := []
	for point in points:
		drawn.append(await probe.brightness_at(point))

	for shape in room.find_children("*", "CollisionShape3D"):
		shape.free()
	await _let_physics_settle()
	_judge("3D", drawn, levels, points.map(APS.get_light_level_at))
	room.free()


func _check_room_2d():
	APS.ambient_light = 1.0
	var room := Room2D.new()
	root.add_child(room)
	await _let_physics_settle()
	var points := room.points(POINTS_2D)
	var drawn: Array = await room.brightness_at(points)
	var share_within := func(tolerance: float) -> float:
		var levels := points.map(APS.get_light_level_at_2d)
		var close := range(POINTS_2D).filter(
			func(it): return absf(levels[it] - drawn[it]) <= tolerance
		)
		return 100.0 * close.size() / POINTS_2D
	var share: float = share_within.call(0.1)
	_check(share >= 95, "2D: %.1f%% of points are within 0.1" % share)
	share = share_within.call(0.02)
	_check(share >= 95, "2D: %.1f%% are within 0.02" % share)
	for light in room.find_children("*", "Light2D", true, false):
		light.shadow_enabled = false
	await _let_physics_settle()
	share = share_within.call(0.1)
	_check(share < 70, "2D: %.1f%%, too few, with no shadows" % share)

	for lamp in room.lamps:
		lamp.texture.set_image(Image.create(64, 64, false, Image.FORMAT_RGBA8))
	await _let_physics_settle()
	_check(points.map(APS.get_light_level_at_2d).max() < 0.3, "2D: a changed texture is read again")


## `unblocked` holds the levels with no colliders, which is what ignoring shadows would give.
func _judge(title: String, drawn: Array, levels: Array, unblocked: Array):
	var lit := range(POINTS).filter(func(index): return drawn[index] > 0.0)
	var shadowed := range(POINTS).filter(func(index): return levels[index] < unblocked[index] / 2.0)
	_check(lit.size() >= FAIR_SHARE, "%s: %d points are lit" % [title, lit.size()])
	_check(shadowed.size() >= FAIR_SHARE, "%d lose most of their light to shadow" % shadowed.size())

	var overall := Ranks.correlation(levels, drawn)
	_check(
		overall >= REQUIRED_CORRELATION, "rank correlation %.3f over %d points" % [overall, POINTS]
	)
	# Agreeing on which points are black must not carry the result.
	var among_lit := Ranks.correlation(_pick(levels, lit), _pick(drawn, lit))
	_check(among_lit >= REQUIRED_CORRELATION, "%.3f over the lit points alone" % among_lit)
	var control := Ranks.correlation(unblocked, drawn)
	_check(control < REQUIRED_CORRELATION, "%.3f, too low, with the colliders removed" % control)


## Random points where the probe fits.
func _free_points(space: PhysicsDirectSpaceState3D) -> Array:
	var random := RandomNumberGenerator.new()
	random.seed = SEED
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = SphereShape3D.new()
	# Room for the corners of the probe's pictures too.
	query.shape.radius = 2.0 * LightProbe.RADIUS
	var points := []
	while points.size() < POINTS:
		var shares := Vector3(random.randf(), random.randf(), random.randf())
		query.transform.origin = BOUNDS.position + BOUNDS.size * shares
		if space.intersect_shape(query, 1).is_empty():
			points.append(query.transform.origin)
	return points


func _pick(values: Array, indices: Array) -> Array:
	return indices.map(func(index): return values[index])


func _let_physics_settle():
	await physics_frame
	await physics_frame


func _check(holds: bool, title: String):
	print(("ok   " if holds else "FAIL ") + title)
	if holds:
		_passed += 1
	else:
		_failed += 1
