extends Node3D
## Plays one plot. The two methods differ in nothing but where a searcher with no lead goes next.

const Layout := preload("res://tests/bench/hunting/layout.gd")
const Plot := preload("res://tests/bench/hunting/plot.gd")
const Walker := preload("res://tests/bench/hunting/walker.gd")

const TIME_LIMIT := 120.0
## Seconds between the last sighting and the searchers' arrival. With none, they catch the target
## on the run, and there is no search to measure.
const HEAD_START := 10.0
## A camera sees the target run for this many metres, and then no more.
const WITNESS_RANGE := 3.0
const AWAY := Vector3(0, -1000, 0)
## Metres a second.
const SEARCH_SPEED := 2.5
const RUN_SPEED := 3.5
const SNEAK_SPEED := 1.5

## How fast the usual method's radius grows, in metres a second. With 0, APSSearch is used.
var growth := 0.0
var keeps_sneaking := false

var _layout: Layout
var _plot: Plot
var _random := RandomNumberGenerator.new()
var _search := APSSearch.new()
var _target := Walker.new()
var _witness := APSPerception.new()
var _marker := APSTarget.new()
var _searchers: Dictionary[Walker, APSPerception] = {}
var _last_known: Vector3
var _time := 0.0
var _lost_at := -HEAD_START


func _init(layout: Layout, plot: Plot) -> void:
	_layout = layout
	_plot = plot
	_random.seed = hash(plot.last_known)
	_last_known = plot.last_known
	_target.position = plot.last_known
	_target.path = plot.flight.duplicate()
	_target.add_child(_marker)
	add_child(_target)
	_search.give_up_time = TIME_LIMIT
	add_child(_search)
	_add_witness(plot.last_known + Vector3.UP * 2.5)
	for post in plot.posts:
		var searcher := Walker.new()
		searcher.transform = Transform3D(Basis.looking_at(plot.last_known - post), post + AWAY)
		var perception := APSPerception.new()
		perception.eye_height_offset = 1.6
		searcher.add_child(perception)
		add_child(searcher)
		_searchers[searcher] = perception


## Returns the seconds until a searcher has found the target, or infinity.
func play() -> float:
	for perception in _searchers.values():
		_search.add_searcher(perception)
	var seconds := Engine.time_scale / Engine.physics_ticks_per_second
	for tick in roundi(HEAD_START / seconds):
		_move_target(seconds)
		await get_tree().physics_frame
	for searcher in _searchers:
		searcher.position -= AWAY
	_last_known = _witness.get_last_known_position(_target)
	if growth == 0.0:
		_search.add_searcher(_witness)
		_search.begin(_target)
	_witness.free()
	while _time < TIME_LIMIT:
		_move_target(seconds)
		var has_lead := false
		for perception in _searchers.values():
			var state: int = perception.get_state(_target)
			if state in [APS.STATE_DETECTED, APS.STATE_TRACKED]:
				return _time
			if state == APS.STATE_SUSPECTED and perception.can_see(_target):
				has_lead = true
				_last_known = perception.get_last_known_position(_target)
				_lost_at = _time
		for searcher in _searchers:
			_steer(searcher, _last_known if has_lead else _next_point(searcher))
			searcher.walk(SEARCH_SPEED, seconds)
		await get_tree().physics_frame
		_time += seconds
	return INF


func _move_target(seconds: float) -> void:
	var is_running := _marker.stance != APS.STANCE_CROUCHED
	_target.walk(RUN_SPEED if is_running else SNEAK_SPEED, seconds)
	if is_running and _target.path.is_empty():
		_marker.stance = APS.STANCE_CROUCHED
		_target.path = _plot.sneaking.duplicate() if keeps_sneaking else PackedVector3Array()


func _steer(searcher: Walker, goal: Vector3) -> void:
	if goal.distance_to(searcher.goal) > 0.5:
		searcher.goal = goal
		searcher.path = _layout.path_toward(searcher.position, goal)


func _next_point(searcher: Walker) -> Vector3:
	if growth == 0.0:
		return _search.next_point(_searchers[searcher])
	if not searcher.path.is_empty():
		return searcher.goal
	var radius := 2.0 + growth * (_time - _lost_at)
	for attempt in 100:
		var way := Vector3.RIGHT.rotated(Vector3.UP, _random.randf() * TAU)
		var point := _last_known + way * radius * sqrt(_random.randf())
		var is_in_level := maxf(absf(point.x), absf(point.z)) < Layout.SIDE / 2.0
		if is_in_level and not _layout.path(searcher.position, point).is_empty():
			return point
	return _last_known


func _add_witness(at: Vector3) -> void:
	var vision := APSVisionSense.new()
	vision.max_range = WITNESS_RANGE
	vision.half_angle_deg = 180.0
	vision.notice_rate = 100.0
	vision.darkness_min_detection = 1.0
	_witness.profile = APSProfile.new()
	_witness.profile.vision = vision
	_witness.profile.min_time_in_lost = TIME_LIMIT
	_witness.transform = Transform3D(Basis.looking_at(Vector3.DOWN, Vector3.RIGHT), at)
	_witness.actor = _witness
	add_child(_witness)
