extends Node3D
## The level that speed is measured on: a floor, 2,000 seeded boxes and fifty walking capsules.

const Boxes := preload("res://tests/bench/boxes.gd")

const SIDE := 200.0
const BOXES := 2000
const WALKERS := 50
const WALK_RADIUS := 5.0
const WALK_SPEED := 3.0
const THREAT_DISTANCE := 10.0
## Metres kept between a box and anyone who is placed, so that they stand on the navmesh.
const CLEARANCE := 1.0

var region := NavigationRegion3D.new()
var walkers: Array[Node3D] = []

var _area: float
var _random := RandomNumberGenerator.new()
var _sizes: Dictionary[StaticBody3D, Vector3] = {}
var _circles: Dictionary[Node3D, Vector3] = {}
var _angle := 0.0


## `area` is a multiple of the usual, with boxes and walkers to match.
func _init(area := 1.0) -> void:
	_area = area


func _ready() -> void:
	_random.seed = 1
	Boxes.add(self, Vector3(0, -1, 0), Vector3(SIDE * sqrt(_area), 1, SIDE * sqrt(_area)))
	for index in roundi(BOXES * _area):
		var size := Boxes.any_size(_random)
		_sizes[Boxes.add(self, _anywhere(), size, _random.randf() * TAU)] = size
	for index in roundi(WALKERS * _area):
		walkers.append(_add_walker())
		_circles[walkers[-1]] = _anywhere() + Vector3.UP
	add_child(region)


func _physics_process(delta: float) -> void:
	_angle += delta * WALK_SPEED / WALK_RADIUS
	var offset := Vector3(cos(_angle), 0, sin(_angle)) * WALK_RADIUS
	for walker in _circles:
		walker.position = _circles[walker] + offset


func bake(hole := PackedVector3Array()) -> NavigationMesh:
	return Boxes.bake(self, hole)


## Guards on open ground, one near the middle of each cell of a lattice over the yard.
func add_guards(columns: int, rows: int) -> Array[Node3D]:
	var guards: Array[Node3D] = []
	for row in rows:
		for column in columns:
			var middle := Vector3((column + 0.5) / columns - 0.5, 0, (row + 0.5) / rows - 0.5)
			var guard := Node3D.new()
			guard.position = _open_ground(middle * SIDE, 5.0)
			add_child(guard)
			guards.append(guard)
	return guards


## Guards anywhere, facing any way: bare nodes, or capsules on a layer of their own.
func scatter_guards(count: int, has_body: bool) -> Array[Node3D]:
	var guards: Array[Node3D] = []
	for index in count:
		var guard := CharacterBody3D.new() if has_body else Node3D.new()
		guard.transform = Transform3D(Basis(Vector3.UP, _random.randf() * TAU), _anywhere())
		if has_body:
			guard.collision_layer = 4
			guard.collision_mask = 0
			_add_capsule(guard)
			guard.get_child(0).shape.height = 1.6 / 0.9
			guard.get_child(0).position.y = 0.8 / 0.9
		else:
			add_child(guard)
		guards.append(guard)
	return guards


## Each box's size, by its body.
func boxes() -> Dictionary[StaticBody3D, Vector3]:
	return _sizes


func threat_to(guard: Node3D) -> Vector3:
	return _open_ground(guard.position, THREAT_DISTANCE)


func _open_ground(center: Vector3, distance: float) -> Vector3:
	var point := center + Vector3.RIGHT.rotated(Vector3.UP, _random.randf() * TAU) * distance
	for box in _sizes:
		var outside := box.to_local(point).abs() - _sizes[box] / 2.0
		if maxf(outside.x, outside.z) < CLEARANCE:
			return _open_ground(center, distance)
	return point


func _anywhere() -> Vector3:
	return Vector3(_random.randf() - 0.5, 0, _random.randf() - 0.5) * SIDE * sqrt(_area)


func _add_walker() -> Node3D:
	var walker := CharacterBody3D.new()
	walker.collision_layer = 2
	_add_capsule(walker)
	return walker


func _add_capsule(body: PhysicsBody3D) -> void:
	var collider := CollisionShape3D.new()
	collider.shape = CapsuleShape3D.new()
	body.add_child(collider)
	add_child(body)
