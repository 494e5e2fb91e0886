extends Node3D
## A seeded level with lamps, low cover, a sliding door, a camera, guards and an upper floor. All
## that moves is a function of time, so that it can be played again.

const Boxes := preload("res://tests/bench/boxes.gd")

const SIDE := 28.0
const UPSTAIRS := 3.2

var ais := []
var random := RandomNumberGenerator.new()
## Seconds since the last restart.
var time := 0.0

var _movers := []


func _init(number: int) -> void:
	random.seed = number
	Boxes.add(self, Vector3.DOWN, Vector3(SIDE, 1, SIDE))
	Boxes.add(self, Vector3(8, UPSTAIRS - 0.3, -9), Vector3(12, 0.3, 10))
	var ramp := Boxes.add(self, Vector3(-1.9, UPSTAIRS / 2 - 0.3, -12), Vector3(8.6, 0.3, 3))
	ramp.rotation.z = atan2(UPSTAIRS, 8)
	Boxes.add(self, Vector3(8, UPSTAIRS, -8), Vector3(3, 1.2, 0.5), random.randf() * TAU)
	for x in [-8.5, 6.5]:
		Boxes.add(self, Vector3(x, 0, 3), Vector3(random.randf_range(7, 12), 3, 0.3))
	for index in 14:
		var size := Vector3(
			random.randf_range(1, 4), 1.2 if index % 2 else 2.6, random.randf_range(0.4, 1.2)
		)
		Boxes.add(
			self, anywhere() * Vector3(1, 0, 0.7) + Vector3.BACK * 3, size, random.randf() * TAU
		)
	APS.ambient_light = [0.1, 0.35, 1.0][number % 3]
	for index in 4:
		var lamp := OmniLight3D.new()
		lamp.position = anywhere() + Vector3.UP * 2.7
		lamp.omni_range = 9
		lamp.light_energy = 2
		lamp.shadow_enabled = true
		add_child(lamp)


func _physics_process(delta: float) -> void:
	time += delta
	for move in _movers:
		move.call()


## Bakes the navmesh, and adds all that moves.
func open() -> void:
	var region := NavigationRegion3D.new()
	region.navigation_mesh = Boxes.bake(self)
	add_child(region)
	var map := get_world_3d().navigation_map
	while (
		NavigationServer3D.map_get_iteration_id(map) == 0
		or NavigationServer3D.map_get_closest_point_owner(map, Vector3.ZERO) != region.get_rid()
	):
		OS.delay_msec(2)
		await get_tree().physics_frame
	var door := Boxes.add(self, Vector3(-1, 0, 3), Vector3(3, 3, 0.2))
	_movers.append(func(): door.position.x = -1 - 3 * clampf(3 * sin(time * 0.5), 0, 1))
	_add_camera()
	_add_guard(Vector3(5, UPSTAIRS, -5.5), Vector3(12, UPSTAIRS, -12))
	for index in 2:
		_add_guard(anywhere(), anywhere())
	await restart()


func restart() -> void:
	for tick in 20:
		await get_tree().physics_frame
		time = 0
	await get_tree().process_frame


func anywhere() -> Vector3:
	return Vector3(random.randf() - 0.5, 0, random.randf() - 0.5) * (SIDE - 3)


## The navmesh's path, on the floor.
func path(from: Vector3, to: Vector3) -> Curve3D:
	var curve := Curve3D.new()
	curve.up_vector_enabled = false
	for point in NavigationServer3D.map_get_path(get_world_3d().navigation_map, from, to, true):
		point.y = 0.0 if point.y < 0.7 else minf(point.y - 0.25, UPSTAIRS)
		if (
			curve.point_count == 0
			or point.distance_to(curve.get_point_position(curve.point_count - 1)) > 0.01
		):
			curve.add_point(point)
	if curve.point_count == 1:
		curve.add_point(curve.get_point_position(0) + Vector3.RIGHT * 0.02)
	return curve


func _add_ai(actor: Node3D, settings := {}) -> Node3D:
	var ai := APSPerception.new()
	ai.profile = load("res://addons/aps/presets/stealth_guard.tres").duplicate(true)
	ai.profile.max_tracked_targets = 256
	for key in settings:
		ai.profile.vision.set(key, settings[key])
	actor.add_child(ai)
	add_child(actor)
	ais.append(ai)
	return actor


func _add_camera() -> void:
	var camera := _add_ai(Node3D.new(), {half_angle_deg = 25, max_range = 16})
	camera.position = anywhere() * Vector3(1, 0, 0.4) + Vector3(0, 2.8, 8)
	var yaw := random.randf() * TAU
	_movers.append(func(): camera.rotation = Vector3(-0.3, yaw + sin(time * 0.6), 0))


## It walks to and fro, and stands for a while at each end.
func _add_guard(from: Vector3, to: Vector3) -> void:
	var capsule := CollisionShape3D.new()
	capsule.shape = CapsuleShape3D.new()
	capsule.shape.radius = 0.35
	capsule.shape.height = 1.8
	capsule.position.y = 0.9
	var guard := CharacterBody3D.new()
	guard.add_child(capsule)
	_add_ai(guard)
	var beat := path(from, to)
	var length := beat.get_baked_length()
	var lead := random.randf() * 40
	var move := func():
		var metres := fposmod(lead + time * 1.4, 2 * length + 8)
		var along := clampf(pingpong(metres, length + 4) - 2, 0, length)
		var ahead := (
			beat.sample_baked(minf(along + 1, length)) - beat.sample_baked(maxf(along - 1, 0))
		)
		var turn := clampf(metres - length - 4, 0, 1) - clampf(1 - metres, 0, 1)
		guard.position = beat.sample_baked(along)
		guard.rotation.y = atan2(-ahead.x, -ahead.z) + PI * turn
	_movers.append(move)
