extends RefCounted
## Checks recordings of seeded levels against real targets, and adds up what it finds.

const Level := preload("res://tests/coverage/seeded_level.gd")

const SECONDS := 30
const PROBES := 60
const TRIPS := 8
const SNEAKS := 200

## Seconds that a sneak must stay unnoticed at the goal.
var stay := 0.0

var probes := 0
var close_probes := 0
var routes := 0
var routes_with_waits := 0
var suspected_followers := 0
var dead_ends := 0
var unnoticed_sneaks := 0
## The trips with no route on which any sneak got through.
var beaten_dead_ends := 0

var _level: Level
var _coverage: APSCoverage


func play(parent: Node, number: int) -> void:
	_level = Level.new(number)
	parent.add_child(_level)
	_coverage = APSCoverage.new()
	_level.add_child(_coverage)
	await _level.open()
	_coverage.record(0.25)
	await _coverage.recording_finished
	await _compare_shares()
	var walkers := _plan_trips()
	await _level.restart()
	var before := unnoticed_sneaks
	await _walk(walkers)
	beaten_dead_ends += int(unnoticed_sneaks > before)
	_level.free()
	APS.reset_conditions()


func _compare_shares() -> void:
	var counts := {}
	for index in PROBES:
		counts[_add_target(_any_cell(), APS.STANCE_STANDING + index % 2)] = 0
	await _level.restart()
	_coverage.record(SECONDS)
	var looks := 0.0
	while _coverage.is_recording():
		looks += 1
		for target in counts:
			var sees := func(ai): return ai.explain(target).get_reading(&"vision") >= 0.15
			counts[target] += int(_level.ais.any(sees))
		for tick in 11:
			await _level.get_tree().physics_frame
	for target in counts:
		var share := _coverage.get_watched_share(target.position, target.get_child(0).stance)
		probes += 1
		close_probes += int(absf(share - counts[target] / looks) <= 0.05)
		target.free()


## A follower for each trip that has a route, and the sneaks for the first that has none.
func _plan_trips() -> Array:
	var walkers := []
	var has_dead_end := false
	for index in TRIPS:
		var stance: int = APS.STANCE_STANDING + index % 2
		var speed := _level.random.randf_range(1.5, 4.5)
		var from := _quiet_cell(stance, 8)
		var to := _any_cell()
		var way := _level.path(from, to)
		if way.get_point_position(way.point_count - 1).distance_to(to) > 0.5:
			continue
		var route := _coverage.find_unseen_route(from, to, speed, stance)
		if route:
			routes += 1
			var stands := func(at): return route.points[at] == route.points[at - 1]
			routes_with_waits += int(range(1, route.points.size()).any(stands))
			walkers.append(
				{stance = stance, ends = route.times[-1], at = route.get_position_at, route = route}
			)
		elif not has_dead_end:
			has_dead_end = true
			dead_ends += 1
			walkers.append_array(
				range(SNEAKS).map(func(_it): return _sneak(from, to, speed, stance))
			)
	return walkers


## It waits, goes by up to two little-watched places, and waits at those.
func _sneak(from: Vector3, to: Vector3, speed: float, stance: int) -> Dictionary:
	var stops := range(_level.random.randi_range(0, 2)).map(
		func(_it): return _quiet_cell(stance, 3)
	)
	var legs := []
	var time := 0.0
	for stop in stops + [to]:
		time += _level.random.randf() * 20 / (stops.size() + 1)
		var way := _level.path(from, stop)
		legs.push_front([time, way])
		time += way.get_baked_length() / speed
		from = way.get_point_position(way.point_count - 1)
	var at := func(now: float) -> Vector3:
		var leg: Array = legs[legs.find_custom(func(it): return it[0] <= now)]
		return leg[1].sample_baked(maxf(now - leg[0], 0) * speed)
	return {stance = stance, ends = time + stay, at = at}


func _walk(walkers: Array) -> void:
	walkers = walkers.filter(func(it): return it.ends <= SECONDS)
	var noticed := {}
	for ai: APSPerception in _level.ais:
		ai.ai_suspect.connect(func(target, ..._rest): noticed[target] = true)
	for walker in walkers:
		walker.body = _add_target(walker.at.call(0.0), walker.stance)
	while walkers:
		await _level.get_tree().physics_frame
		for walker in walkers:
			walker.body.position = walker.at.call(_level.time)
			var bumps := func(ai): return ai.global_position.distance_to(walker.body.position) < 0.7
			if _level.ais.any(bumps):
				noticed[walker.body] = true
		for walker in walkers.filter(func(it): return it.body in noticed or _level.time > it.ends):
			suspected_followers += int("route" in walker and walker.body in noticed)
			unnoticed_sneaks += int("route" not in walker and walker.body not in noticed)
			walker.body.queue_free()
			walker.body = null
		walkers = walkers.filter(func(it): return it.body != null)
	await _level.get_tree().process_frame


func _add_target(at: Vector3, stance: int) -> Node3D:
	var target := APSTarget.new()
	target.stance = stance
	var actor := Node3D.new()
	actor.position = at
	actor.add_child(target)
	_level.add_child(actor)
	return actor


func _any_cell() -> Vector3:
	var cells := _coverage.get_cell_positions()
	return cells[_level.random.randi() % cells.size()]


## The least watched of a few cells.
func _quiet_cell(stance: int, count: int) -> Vector3:
	var share := func(at): return _coverage.get_watched_share(at, stance)
	var cells := range(count).map(func(_it): return _any_cell())
	return cells.reduce(func(best, it): return it if share.call(it) < share.call(best) else best)
