extends Node3D
## A squad of APSGuards in a seeded level, and a player who runs from them.

const Layout := preload("res://tests/bench/hunting/layout.gd")

var guards: Array[APSGuard] = []
var player := Node3D.new()
## Metres a second. At 0 the player stands.
var player_speed := 0.0
## The longest that any guard has wanted to walk and has not got half a metre further.
var longest_stall := 0.0
var stalled_at := ""
var random := RandomNumberGenerator.new()

var _layout: Layout
var _flight := PackedVector3Array()
var _since_planned := INF
var _anchors := {}


func _init(layout: Layout, level_seed: int) -> void:
	_layout = layout
	random.seed = level_seed
	var squad := APSSquad.new()
	squad.team = &"guards"
	add_child(squad)
	player.position.y = -1000
	player.add_child(APSTarget.new())
	add_child(player)
	layout.add_child(self)


func _physics_process(delta: float) -> void:
	if player_speed > 0:
		_flee(delta)
	for guard in guards:
		var anchor: Array = _anchors.get_or_add(guard, [Vector3.INF, 0.0])
		if anchor[0].distance_to(guard.global_position) > 0.5:
			anchor.assign([guard.global_position, 0.0])
		anchor[1] += delta * signf(guard.get_speed())
		if anchor[1] > longest_stall:
			longest_stall = anchor[1]
			stalled_at = str(anchor[0], guard.get_move_target(), " in task ", guard.get_task())


## A point that can be walked to from the middle of the level.
func open_ground(around := Vector3.ZERO, radius := Layout.SIDE / 2) -> Vector3:
	var middle := NavigationServer3D.map_get_closest_point(
		get_world_3d().navigation_map, Vector3.DOWN
	)
	while true:
		var way := Vector3.RIGHT.rotated(Vector3.UP, random.randf() * TAU)
		var point := around + way * radius * sqrt(random.randf())
		if (
			_layout.path(middle, point)
			and guards.all(func(it): return it.global_position.distance_to(point) > 1)
		):
			return point
	return around


func add_guard(at: Vector3, post_count := 0) -> APSGuard:
	var collider := CollisionShape3D.new()
	collider.shape = CapsuleShape3D.new()
	collider.shape.radius = 0.3
	collider.shape.height = 1.8
	collider.position.y = 0.9
	var perception := APSPerception.new()
	perception.team = &"guards"
	var guard := APSGuard.new()
	var body := CharacterBody3D.new()
	body.position = at
	for part in [collider, perception, guard]:
		body.add_child(part, true)
	add_child(body)
	if post_count:
		guard.route = Node3D.new()
		add_child(guard.route)
	for index in post_count:
		guard.route.add_child(Marker3D.new())
		guard.route.get_child(-1).position = open_ground()
	guards.append(guard)
	return guard


## Eight guards, among crates that the navmesh lacks, whom the player disturbs now and then.
func play(seconds: float) -> void:
	for index in 8:
		add_guard(open_ground(), [3, 3, 0, 0][index % 4]).roam_radius = 12 * int(index % 4 == 3)
	for index in 10:
		Layout.Boxes.add(self, open_ground(), Vector3(0.8, 1, 0.8), random.randf() * TAU)
	for turn in roundi(seconds / 20):
		player_speed = [0.0, 0.0, 0.0, 0.0, 3.0, 4.5].get(random.randi() % 6) if turn else 3.0
		player.position = open_ground() if player_speed else Vector3.DOWN * 1000
		_flight.clear()
		APS.emit_sound_at_location(
			open_ground(), load("res://addons/aps/presets/sounds/thrown_object.tres")
		)
		await get_tree().create_timer(20, true, true).timeout


func _flee(delta: float) -> void:
	_since_planned += delta
	if _since_planned > 0.7 or _flight.is_empty():
		_since_planned = 0
		for attempt in 8:
			var way := Vector3.RIGHT.rotated(Vector3.UP, random.randf() * TAU)
			var path := _layout.path_toward(player.position, player.position + way * 14)
			_flight = path if _safety_of(path) > _safety_of(_flight) else _flight
	var left := player_speed * delta
	while left > 0 and _flight:
		var step := minf(left, player.position.distance_to(_flight[0]))
		player.position = player.position.move_toward(_flight[0], step)
		left -= step
		if left > 0:
			_flight.remove_at(0)


## The player knows where every guard is. It wants to keep clear on the way, and to end far off.
func _safety_of(path: PackedVector3Array) -> float:
	if path.is_empty():
		return -1
	var on_the_way := 4.0
	var at_the_end := INF
	for guard in guards:
		var from := player.position
		for point in path:
			var nearest := Geometry3D.get_closest_point_to_segment(
				guard.global_position, from, point
			)
			on_the_way = minf(on_the_way, nearest.distance_to(guard.global_position))
			from = point
		at_the_end = minf(at_the_end, from.distance_to(guard.global_position))
	return 5 * on_the_way + at_the_end
