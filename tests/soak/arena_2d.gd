extends "res://tests/soak/arena.gd"
## The soak's yard in 2D, which plays beside the 3D yard.

const Words := preload("res://tests/2d/plane.gd")

const M := Words.M

var _words := Words.new()
var _level := Node2D.new()
var _tiles: TileMapLayer
var _grid: APSGrid2D


class Actor2D:
	extends CharacterBody2D
	signal damaged(instigator: Node2D, amount: float)
	var on_event: Callable
	var goal := Vector2.ZERO

	func _physics_process(_delta):
		var step := goal - position
		if step.length() > 0.5 * M and PhysicsServer2D.body_get_space(get_rid()).is_valid():
			rotation = step.angle()
			velocity = step.normalized() * 2.5 * M
			move_and_slide()

	func get_aps_stance():
		on_event.call("get_aps_stance", self)
		return APS.STANCE_AUTO

	func get_aps_health():
		on_event.call("get_aps_health", self)
		return 0.9


func _init():
	suffix = "2D"


func build_level():
	[_words, _level].map(add_child)
	parents = [Node2D.new(), Node2D.new(), SubViewport.new()]
	for part in parents:
		_level.add_child(part, true)
	for world in [_level, parents[2]]:
		_regions.append(place(NavigationRegion2D.new(), Vector2.ZERO, world))
	_tiles = _words.tile_map([], _level)
	# Out of line with the yard's squares, which tiles overlap for a moment after a shift.
	_tiles.position = Vector2(HALF_SIDE, 0.25) * M


func anywhere():
	var point: Vector3 = super()
	return Vector2(point.x, point.z) * M


func shift(direction: float):
	_level.position += Vector2(3, -2) * M * direction
	return Vector2(3, -2) * M * direction


## Squares of a metre, less those under crates. Godot's 2D baker warns of crates that nearly touch.
func rebake():
	var mesh := grid(int(2 * HALF_SIDE), M)
	var polygon := NavigationPolygon.new()
	polygon.vertices = Array(mesh.vertices).map(func(point): return Vector2(point.x, point.z))
	var crates := get_tree().get_nodes_in_group(&"crates2D")
	for index in mesh.get_polygon_count():
		var square := mesh.get_polygon(index)
		var corner := polygon.vertices[square[0]]
		if crates.all(func(crate): return crate.position.distance_to(corner) > M):
			polygon.add_polygon(square)
	for each in _regions:
		each.navigation_polygon = polygon


## Changes a tile beside the yard to a wall, a platform, floor or nothing.
func stream():
	var at := Vector2i(random.randi() % 4, random.randi() % 2)
	_tiles.set_cell(at, pick([-1, 0, 0, 0]), Vector2i(pick(Words.TILES.values()), 0))


## Adds a grid to either world, changes its cells, or frees it.
func move_walls():
	if not is_instance_valid(_grid):
		_grid = place(APSGrid2D.new(), Vector2.ZERO, pick(parents))
	for index in 20:
		_grid.set_cell(Vector2i(anywhere() / M), chance(0.3), chance(0.3))
	if chance(0.2):
		_grid.queue_free()


func spawn_crate():
	var crate := _words.wall_2d(anywhere(), Vector2(2, 0.6) * M)
	crate.get_child(0).one_way_collision = chance(0.2)
	crate.reparent(_level, false)
	crate.add_to_group(&"crates2D")


func spawn_prop():
	var prop: Node2D
	match random.randi() % 7:
		0:
			prop = _words.lamp_2d(anywhere(), 5 * M, {shadow_enabled = true}, _level)
		1:
			prop = spawn_clue(anywhere())
		2:
			prop = _words.disc(anywhere(), _level, "RigidBody2D")
			configure(prop, {gravity_scale = 0.0, linear_velocity = anywhere()})
		_:
			var kinds := ["Environment", "CoverPoint", "SmartObject", "HidingSpot", "HidingSpot"]
			prop = place(make("APS" + pick(kinds)), anywhere(), _level)
	prop.add_to_group(&"props2D")


func spawn_clue(at) -> Node:
	var clue := Node2D.new()
	clue.add_child(make("APSTarget", {place_tag = &"Clue"}))
	return place(clue, at, _level)


func _actor(group: String) -> Node:
	var actor: Actor2D = configure(Actor2D.new(), {on_event = on_event, goal = anywhere()})
	configure(actor, {collision_layer = 2, collision_mask = 3})
	actor.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	_words.shape_2d(actor, configure(CircleShape2D.new(), {radius = 0.3 * M}))
	actor.add_to_group(group + suffix)
	return place(actor, anywhere(), parents[0])
