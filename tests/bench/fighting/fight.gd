extends Node3D
## One seeded firefight. Soldiers ask for cover every second, run there, and peek from it.

const Layout := preload("res://tests/bench/hunting/layout.gd")
const SOLDIER := preload("res://addons/aps/presets/soldier.tres")

const FLAT := Vector3(1, 0, 1)
const EYES := Vector3(0, 1.62, 0)
const CHEST := Vector3(0, 1.26, 0)
const RUN_SPEED := 4.5
const PLAYER_SPEED := 3.0
## A body within this many metres of a line of fire is in it.
const IN_LINE := 0.5

var _layout: Layout
var _random := RandomNumberGenerator.new()
var _player: Node3D
var _soldiers: Array[Node3D] = []
var _answers := {}
var _walks := {}


## How often each thing was true, of the times that it was looked at.
class Tally:
	var shares := {}

	func count(figure: String, is_true: bool) -> void:
		shares[figure] = shares.get(figure, Vector2.ZERO) + Vector2(int(is_true), 1)

	func percent(figure: String) -> float:
		return 100.0 * shares[figure].x / shares[figure].y


func _init(layout: Layout, fight_seed: int) -> void:
	_layout = layout
	_random.seed = fight_seed
	layout.add_child(self)
	_player = _add_body(Vector3.ZERO)
	_player.position = _open_ground(Vector3.ZERO, 0, 12)
	while _open_ground(_player.position, 15, 15).distance_to(_player.position) < 12:
		_player.position = _open_ground(Vector3.ZERO, 0, 12)
	_player.add_child(APSTarget.new())


func play(cover: APSEqsProfile, seconds: int, tally: Tally) -> void:
	var squad := APSSquad.new()
	squad.team = &"squad"
	add_child(squad)
	var camp := _facing_the_player()
	for index in 6:
		var query := _add_soldier(_open_ground(camp, 0, 3), cover)
		query.query_finished.connect(_on_answer.bind(query.get_parent(), tally))
	for tick in seconds * 60:
		await get_tree().physics_frame
		if tick % 300 == 299:
			_send(_player, _open_ground(_player.position, 3, 8))
		_walk(_player, PLAYER_SPEED)
		for index in _soldiers.size():
			_fight(_soldiers[index], tick % 60 == index, tally)
	queue_free()
	await tree_exited


## The angle of one soldier's flank, and the metres of its walk that the player sees.
func flank(profile: APSEqsProfile) -> Dictionary:
	var start := _facing_the_player()
	var query := _add_soldier(start, profile)
	query.set_context(&"Threat", _player)
	query.run_query()
	var result: APSEqsResult = await query.query_finished
	var path := _layout.path(start, result.best_position)
	var at := _player.position
	var walk := {seen = 0.0, angle = rad_to_deg((start - at).angle_to(result.best_position - at))}
	for index in range(1, path.size()):
		var steps := ceili(path[index].distance_to(path[index - 1]) / 0.25)
		for step in steps:
			var point := path[index - 1].lerp(path[index], (step + 0.5) / steps)
			if not _layout.is_blocked(at + EYES, point + EYES):
				walk.seen += path[index].distance_to(path[index - 1]) / steps
	queue_free()
	await tree_exited
	return walk if result.success else {}


func _fight(soldier: Node3D, may_ask: bool, tally: Tally) -> void:
	var ai: APSPerception = soldier.get_child(1)
	# The player keeps firing, and so gives itself away.
	if may_ask:
		ai.report_target(_player, 0.8, _player.position)
	var has_arrived := _walk(soldier, RUN_SPEED)
	if ai.get_attention_target() == null:
		return
	var aim := ai.get_last_known_position(_player) * FLAT
	if not aim.is_equal_approx(soldier.position):
		soldier.look_at(aim)
	if may_ask:
		soldier.get_child(2).run_query()
	if has_arrived and soldier in _answers:
		var muzzle: Vector3 = _answers[soldier].peek_position * FLAT
		var is_in_line := func(ally):
			var nearest := Geometry3D.get_closest_point_to_segment(ally.position, muzzle, aim)
			return ally != soldier and nearest.distance_to(ally.position) < IN_LINE
		if not _layout.is_blocked(muzzle + EYES, aim + EYES):
			tally.count("an ally is in the line of fire", _soldiers.any(is_in_line))


func _on_answer(result: APSEqsResult, soldier: Node3D, tally: Tally) -> void:
	tally.count("answered", result.success)
	if not result.success:
		return
	var eyes := result.peek_position * FLAT + EYES
	var sees := func(part): return not _layout.is_blocked(eyes, _player.position + part)
	tally.count("can be fired from", [EYES, CHEST].any(sees))
	_answers.erase(soldier)
	var is_near := func(other): return other.best_position.distance_to(result.best_position) < 2
	tally.count("within 2 m of an ally", _answers.values().any(is_near))
	_answers[soldier] = result
	_send(soldier, result.best_position)


func _add_soldier(at: Vector3, profile: APSEqsProfile) -> APSEqsQuery:
	var soldier := _add_body(at)
	soldier.look_at(_player.position)
	var ai := APSPerception.new()
	ai.profile = SOLDIER
	ai.team = &"squad"
	soldier.add_child(ai)
	var query := APSEqsQuery.new()
	query.profile = profile
	query.auto_run = false
	query.claim_cover = true
	soldier.add_child(query)
	_soldiers.append(soldier)
	return query


func _add_body(at: Vector3) -> Node3D:
	var body := CharacterBody3D.new()
	body.collision_layer = 2
	var collider := CollisionShape3D.new()
	collider.shape = CapsuleShape3D.new()
	collider.shape.radius = 0.3
	collider.shape.height = 1.8
	collider.position.y = 0.9
	body.add_child(collider)
	body.position = at
	add_child(body)
	return body


func _send(body: Node3D, to: Vector3) -> void:
	_walks[body] = Array(_layout.path(body.position, to))


## Returns whether the body has arrived.
func _walk(body: Node3D, speed: float) -> bool:
	var path: Array = _walks.get(body, [])
	while path and path[0].distance_to(body.position) < 0.01:
		path.pop_front()
	if path:
		body.position = body.position.move_toward(path[0], speed / 60)
	return path.is_empty()


## A point with a view of the player, as far off as the level allows.
func _facing_the_player(metres := 16.0) -> Vector3:
	var at := _open_ground(_player.position, metres * 0.7, metres)
	var is_hidden := _layout.is_blocked(at + EYES, _player.position + EYES)
	return _facing_the_player(metres * 0.98) if is_hidden else at


func _open_ground(center: Vector3, nearest: float, farthest: float) -> Vector3:
	var out := Vector3.RIGHT.rotated(Vector3.UP, _random.randf() * TAU)
	var at := center + out * _random.randf_range(nearest, farthest)
	var map := get_world_3d().navigation_map
	var ground := NavigationServer3D.map_get_closest_point(map, at)
	var is_open := ground.y < 0.8 and (ground * FLAT).distance_to(at) < 0.01
	if is_open and (center == Vector3.ZERO or not _layout.path(center, at).is_empty()):
		return at
	return _open_ground(center, nearest * 0.98, farthest * 0.99)
