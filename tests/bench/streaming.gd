extends "res://tests/bench/benchmark.gd"
## A world of many regions, still and streaming, with a search and twenty querying guards.

## A region is 10 by 25 squares of 2 m.
const SQUARES := Vector2i(10, 25)
const SIZE := Vector3(20, 0, 50)
const COLUMNS := 40
const GUARDS := 20
const TURNS := 3
const TICKS := 300
## How many regions are unloaded at any moment.
const UNLOADED := 10
const CHANGES := 40

var _mesh := NavigationMesh.new()
var _view: SubViewport
var _regions: Array[NavigationRegion3D] = []
var _guards: Array[Node3D] = []
var _pending := {}
var _failed := 0
var _answered := 0
var _endings := 0
var _tick := 0
var _tick_began := 0


func run() -> void:
	# APS connects to this signal when it is first used, and so runs after this handler.
	yard.get_tree().physics_frame.connect(func(): _tick_began = Time.get_ticks_usec())
	_make_mesh()
	yard.process_mode = Node.PROCESS_MODE_DISABLED
	await _time_play()
	var costs := [await _time_changes(40), await _time_changes(400)]
	report("Following one changed region of 40: ms", costs[0], 3)
	report("Following one changed region of 400: ms", costs[1], 3)
	report("Following one changed region: 400 over 40", costs[1] / costs[0])


func _time_play() -> void:
	await _build_world(400)
	var search := await _begin_search()
	var ticks := {false: [], true: []}
	# Whatever streams is at least 60 m from the middle, and some of it is within the guards' walks.
	var outer := _regions.filter(func(it): return (it.position + SIZE / 2).length() > 85)
	for turn in 2 * TURNS:
		var is_streaming := turn % 2 == 1
		for tick in TICKS:
			if is_streaming:
				_stream(outer, tick)
			ticks[is_streaming].append(await _play_tick())
		for region in outer.filter(func(it): return not it.is_inside_tree()):
			_view.add_child(region)
		for tick in 60:
			await _play_tick()
	for is_streaming in ticks:
		ticks[is_streaming].sort()
		var title := "Streaming" if is_streaming else "Standing still"
		report("%s: median APS tick, ms" % title, median(ticks[is_streaming]))
		report("%s: 99th-percentile APS tick, ms" % title, _p99(ticks[is_streaming]))
	report("Streaming: 99th percentile over standing still", _p99(ticks[true]) / _p99(ticks[false]))
	report("Queries answered", _answered, 0)
	report("Queries failed", _failed, 0)
	report("Searches ended", _endings + int(not search.is_searching()), 0)
	_view.free()


## What APS adds to the ticks that follow one region's move, in the median of many moves.
func _time_changes(count: int) -> float:
	await _build_world(count)
	var costs := []
	for change in CHANGES:
		var idle := await _aps_ms()
		var iteration := NavigationServer3D.map_get_iteration_id(_map())
		_regions[count / 2 + 3].position.y = 0.001 * (change + 1)
		while NavigationServer3D.map_get_iteration_id(_map()) == iteration:
			await _aps_ms()
		costs.append(await _aps_ms() + await _aps_ms() + await _aps_ms() - 2 * idle)
		await _ask_once()
	_view.free()
	return median(costs)


func _make_mesh() -> void:
	var points := PackedVector3Array()
	for z in SQUARES.y + 1:
		for x in SQUARES.x + 1:
			points.append(Vector3(x, 0, z) * 2)
	_mesh.vertices = points
	for z in SQUARES.y:
		for x in SQUARES.x:
			var first := z * (SQUARES.x + 1) + x
			_mesh.add_polygon([first, first + 1, first + SQUARES.x + 2, first + SQUARES.x + 1])


func _build_world(count: int) -> void:
	_view = SubViewport.new()
	_view.own_world_3d = true
	yard.get_parent().add_child(_view)
	# Bridging gaps takes the server a time that grows with the square of the free edges.
	NavigationServer3D.map_set_use_edge_connections(_map(), false)
	_regions.clear()
	_guards.clear()
	var columns := roundi(COLUMNS * sqrt(count / 400.0))
	for index in count:
		var region := NavigationRegion3D.new()
		region.navigation_mesh = _mesh
		var square := Vector3(
			index % columns - columns / 2, 0, index / columns - count / columns / 2
		)
		region.position = square * SIZE
		_view.add_child(region)
		_regions.append(region)
	for index in GUARDS:
		var guard := Node3D.new()
		guard.position = Vector3.FORWARD.rotated(Vector3.UP, TAU * index / GUARDS) * 20
		guard.add_child(APSPerception.new())
		_view.add_child(guard)
		_guards.append(guard)
	await _ask_once()
	for tick in 120:
		await _aps_ms()


func _begin_search() -> APSSearch:
	var thief := Node3D.new()
	thief.position.y = -500
	thief.add_child(APSTarget.new())
	_view.add_child(thief)
	var search := APSSearch.new()
	search.give_up_time = 3600
	search.search_ended.connect(func(_found): _endings += 1)
	_view.add_child(search)
	await _aps_ms()
	for guard in _guards.slice(0, 3):
		search.add_searcher(guard.get_child(0))
		guard.get_child(0).report_target(thief, 0.3, Vector3.ZERO)
	for tick in 4:
		await _aps_ms()
	search.begin(thief)
	for tick in 60:
		await _play_tick()
	return search


func _stream(regions: Array, tick: int) -> void:
	_view.remove_child(regions[tick * 7 % regions.size()])
	if tick >= UNLOADED:
		_view.add_child(regions[(tick - UNLOADED) * 7 % regions.size()])


## Each guard asks once a second, for a place near it that is a short walk away.
func _play_tick() -> float:
	_tick += 1
	for index in GUARDS:
		if (_tick + 3 * index) % 60 == 0:
			_pending[APS.submit_query(_question(), _guards[index], {})] = true
	var ms := await _aps_ms()
	for id in _pending.keys():
		var status := APS.get_query_result(id).status
		if status != APS.QUERY_PENDING:
			_pending.erase(id)
			_answered += int(status == APS.QUERY_READY)
			_failed += int(status != APS.QUERY_READY)
	return ms


func _question() -> APSEqsProfile:
	var profile := APSEqsProfile.new()
	profile.generator = APSEqsRingGenerator.new()
	profile.tests = [APSEqsPathLengthTest.new()]
	profile.run_mode = APS.RUN_ALL_MATCHING
	profile.max_results = 64
	return profile


func _ask_once() -> void:
	var id := APS.submit_query(_question(), _guards[0], {})
	while APS.get_query_result(id).status == APS.QUERY_PENDING:
		await _aps_ms()


## Plays one tick at a game's pace, and returns what APS took of it.
func _aps_ms() -> float:
	var tree := yard.get_tree()
	await tree.physics_frame
	var ms := (Time.get_ticks_usec() - _tick_began) / 1000.0
	await tree.process_frame
	OS.delay_usec(maxi(0, int(1e6 / Engine.physics_ticks_per_second - ms * 1000.0)))
	return ms


func _map() -> RID:
	return _view.find_world_3d().navigation_map


func _p99(sorted: Array) -> float:
	return sorted[int(sorted.size() * 0.99)]
