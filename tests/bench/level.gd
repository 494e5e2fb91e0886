extends "res://tests/bench/benchmark.gd"
## A whole stealth level on its defaults: twelve walking guards with cones, a squad, acoustics, a
## search and cover queries, and a player who runs about, shoots and gets away.

const Stage := preload("res://tests/bench/level_stage.gd")

const FOOTSTEP := preload("res://addons/aps/presets/sounds/footstep.tres")
const GUNSHOT := preload("res://addons/aps/presets/sounds/gunshot.tres")
const FIND_COVER := preload("res://addons/aps/presets/queries/find_cover.tres")
const GUARDS := 12
const TICKS := 1200
## The player leaves the level after this many ticks.
const TICKS_IN_SIGHT := 700

var _stage: Node
var _guards := []
var _player: Node
var _perceptions := []
var _queries := []
var _search: Node
var _detections := 0
var _tick := 0


func run() -> void:
	yard.process_mode = Node.PROCESS_MODE_DISABLED
	var ray_usec := await _ray_usec(Stage.new(Stage.Ground.BOXES))
	await _measure("Boxes", Stage.new(Stage.Ground.BOXES), ray_usec)
	await _measure("One mesh", Stage.new(Stage.Ground.MESH), ray_usec)
	await _measure("Hills", Stage.new(Stage.Ground.HILLS), ray_usec)
	APS.use_worker_threads = false
	await _measure("Boxes, no worker threads", Stage.new(Stage.Ground.BOXES), ray_usec)


## How long a script takes to cast a ray of 20 m there.
func _ray_usec(stage: Node) -> float:
	const RAYS := 2000
	yard.add_sibling(stage)
	await empty_tick_ms()
	var best := INF
	for turn in 9:
		var began := Time.get_ticks_usec()
		stage.cast_rays(RAYS)
		best = minf(best, float(Time.get_ticks_usec() - began) / RAYS)
	stage.free()
	report("A ray, µs", best)
	return best


func _measure(title: String, stage: Node, ray_usec: float) -> void:
	_stage = stage
	yard.add_sibling(stage)
	stage.bake()
	_guards = range(GUARDS).map(func(_index): return stage.add_actor())
	_player = stage.add_actor()
	var empty := await _time_ticks(300)
	_add_aps()
	await _time_ticks(120, _play)
	var full := await _time_ticks(TICKS, _play)
	if _detections == 0:
		push_error("no guard noticed the player")
	var mean := _mean(full) - _mean(empty)
	var high: float = full[TICKS * 99 / 100] - median(empty)
	report(title + ": mean tick, ms", mean / 1000.0)
	report(title + ": 99th percentile, ms", high / 1000.0)
	report(title + ": mean tick, rays", mean / ray_usec, 0)
	report(title + ": 99th percentile, rays", high / ray_usec, 0)
	stage.free()
	_perceptions.clear()
	_queries.clear()
	_detections = 0
	_tick = 0


func _add_aps() -> void:
	_search = _add("APSSearch", _stage)
	var squad := APSSquad.new()
	squad.team = &"guards"
	squad.search = _search
	_stage.add_child(squad)
	_stage.add_child(APSAcoustics.new())
	_add("APSTarget", _player)
	for guard in _guards:
		_perceptions.append(_add("APSPerception", guard, {team = &"guards"}))
		_perceptions[-1].ai_detect.connect(func(_target, _threat, _sense): _detections += 1)
		_queries.append(_add("APSEqsQuery", guard, {auto_run = false, profile = FIND_COVER}))
		_add("APSVisionCone", guard)


func _add(type: String, parent: Node, values := {}) -> Node:
	var node: Node = ClassDB.instantiate(type + ("2D" if _stage is Node2D else ""))
	for key in values:
		node.set(key, values[key])
	parent.add_child(node)
	return node


## What the game asks of APS on each tick.
func _play() -> void:
	if _tick % 25 == 0:
		APS.emit_sound(_player, GUNSHOT if _tick % 500 == 0 else FOOTSTEP)
	var asker := _tick / 15 % GUARDS
	if _tick % 15 == 0 and _perceptions[asker].get_attention_target():
		_queries[asker].run_query()
	if _search.is_searching():
		_perceptions.map(_search.next_point)


## The sorted microseconds of each tick. Ticks are paced, so that workers get a game's time.
func _time_ticks(count: int, each_tick := func(): pass) -> Array:
	var times := []
	for index in count:
		var began := Time.get_ticks_usec()
		_tick += 1
		for number in GUARDS:
			var middle := Vector2(number % 4 * 16 - 24, number / 4 * 20 - 20)
			_stage.place(_guards[number], middle, 5.0, _tick * 0.005 + number)
		var away := 0 if _tick % TICKS < TICKS_IN_SIGHT else 500
		_stage.place(_player, Vector2(0, away), 18.0, _tick * 0.004)
		each_tick.call()
		await yard.get_tree().physics_frame
		times.append(Time.get_ticks_usec() - began)
		wait_out_tick(times[-1] / 1000.0)
	times.sort()
	return times


func _mean(samples: Array) -> float:
	return samples.reduce(func(sum, sample): return sum + sample, 0.0) / samples.size()
