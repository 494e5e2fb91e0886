extends "res://tests/bench/benchmark.gd"
## A turn of 200 monsters on a grid of 100 by 100, against shadowcasting for each in GDScript.

const SIDE := 100
const MONSTERS := 200
const TURNS := 10
const CELL := 32.0
const WAYS: Array[Vector2i] = [Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT, Vector2i.UP]

var _random := RandomNumberGenerator.new()
var _walls := PackedByteArray()
var _seen := PackedByteArray()


func run() -> void:
	APS.manual_time = true
	var grid := APSGrid2D.new()
	yard.add_child(grid)
	_random.seed = 1
	for index in SIDE * SIDE:
		var cell := Vector2i(index % SIDE, floori(index / float(SIDE)))
		var is_wall := cell.x % (SIDE - 1) == 0 or cell.y % (SIDE - 1) == 0 or _random.randf() < 0.2
		_walls.append(int(is_wall))
		grid.set_cell(cell, is_wall, is_wall)
	_seen.resize(_walls.size())
	var actors: Array[Node2D] = []
	for index in MONSTERS + 1:
		actors.append(Node2D.new())
		actors[-1].position = _open_cell()
		actors[-1].add_child(_senses() if index < MONSTERS else APSTarget2D.new())
		grid.add_child(actors[-1])
	var ours := []
	var by_hand := {8: [], 20: []}
	for turn in TURNS:
		await yard.get_tree().physics_frame
		actors.map(_step)
		ours.append(_ms(APS.advance.bind(1.0)))
		for radius: int in by_hand:
			by_hand[radius].append(_ms(func(): actors.slice(0, MONSTERS).map(_cast.bind(radius))))
	report("A turn of 1 s, 200 monsters on a grid, ms", median(ours))
	for radius: int in by_hand:
		var label := "Times as fast as GDScript shadowcasting to %d cells" % radius
		report(label, median(by_hand[radius]) / median(ours), 1)
	grid.queue_free()
	APS.manual_time = false


func _senses() -> Node2D:
	var perception := APSPerception2D.new()
	perception.eye_direction_mode = APS.EYE_MOVEMENT
	return perception


func _ms(work: Callable) -> float:
	var began := Time.get_ticks_usec()
	work.call()
	return (Time.get_ticks_usec() - began) / 1000.0


func _open_cell() -> Vector2:
	var cell := Vector2i.ZERO
	while _walls[cell.y * SIDE + cell.x]:
		cell = Vector2i(_random.randi() % SIDE, _random.randi() % SIDE)
	return (Vector2(cell) + Vector2(0.5, 0.5)) * CELL


func _step(actor: Node2D) -> void:
	var way := WAYS[_random.randi() % 4]
	var cell := Vector2i(actor.position / CELL) + way
	if not _walls[cell.y * SIDE + cell.x]:
		actor.position += Vector2(way) * CELL


func _cast(actor: Node2D, radius: int) -> void:
	_seen.fill(0)
	var cell := Vector2i(actor.position / CELL)
	for way in WAYS:
		_scan(
			cell.y * SIDE + cell.x, way.y * SIDE + way.x, way.x * SIDE + way.y, radius, 1, -1.0, 1.0
		)


## Marks the cells of one row of a quadrant between two slopes, and goes on past each open run.
func _scan(
	origin: int, out: int, across: int, radius: int, depth: int, low: float, high: float
) -> void:
	var was_open := false
	for column in range(floori(depth * low + 0.5), ceili(depth * high - 0.5) + 1):
		var index := origin + depth * out + column * across
		var is_open := index >= 0 and index < SIDE * SIDE and _walls[index] == 0
		if is_open:
			_seen[index] = 1
			if not was_open:
				low = maxf(low, (column - 0.5) / depth)
		elif was_open and depth < radius:
			_scan(origin, out, across, radius, depth + 1, low, (column - 0.5) / depth)
		was_open = is_open
	if was_open and depth < radius:
		_scan(origin, out, across, radius, depth + 1, low, high)
