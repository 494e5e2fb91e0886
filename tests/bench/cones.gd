extends "res://tests/bench/watching.gd"
## What twenty cones cost, for guards who walk and turn among the yard's boxes, all on screen.

const Baseline := preload("res://tests/bench/cone_baseline.gd")
const ROUNDS := 3

var _profile: APSProfile = load("res://addons/aps/presets/stealth_guard.tres")
var _redraws := 0


func run() -> void:
	var camera := Camera3D.new()
	camera.transform = Transform3D(Basis(Vector3.RIGHT, -PI / 2), Vector3.UP * 200)
	yard.add_child(camera)
	guards = yard.add_guards(5, 4)
	var perceptions := add_aps(_profile, [])
	ticks_in_real_time = true
	await _compare("Twenty walking cones", perceptions, 0.03)
	var short: APSProfile = _profile.duplicate(true)
	short.vision.max_range = 11.0
	short.vision.half_angle_deg = 45.0
	perceptions.map(func(perception): perception.profile = short)
	await _compare("Three walking cones of 11 m", perceptions.slice(0, 3), 0.03)
	remove_aps()
	remove_guards()
	camera.free()


## `pace` is the metres that a guard walks on each tick, round a small circle.
func _compare(title: String, perceptions: Array, pace: float) -> void:
	var samples := [[], [], []]
	for lap in ROUNDS:
		var empty := await _mean_tick([], null, pace)
		var script := await _mean_tick(perceptions, Baseline, pace) - empty
		var ours := await _mean_tick(perceptions, APSVisionCone, pace) - empty
		for index in 3:
			samples[index].append([script, ours, script / ours][index])
	report(title + ": GDScript, ms a tick", median(samples[0]))
	report(title + ": APS, ms a tick", median(samples[1]))
	report(title + ": times faster", median(samples[2]))
	report(
		title + ": updates a second, each",
		_redraws * 60.0 / (WARM_UP_TICKS + TICKS) / perceptions.size(),
		0
	)


func _mean_tick(perceptions: Array, kind, pace: float) -> float:
	var cones := []
	for perception in perceptions:
		cones.append(kind.new())
		cones[-1].perception = perception
		cones[-1].top_level = true
		perception.add_child(cones[-1])
	var redrawn := {}
	var move := func():
		_redraws += redrawn.size()
		redrawn.clear()
		for guard in guards:
			guard.rotate_y(TAU / (WARM_UP_TICKS + TICKS) - TURN)
			guard.translate(Vector3.FORWARD * pace)
	for cone in cones:
		cone.mesh.changed.connect(func(): redrawn[cone] = true)
	_redraws = 0
	var times := await time_ticks(move)
	cones.map(func(cone): cone.free())
	return times.reduce(func(sum, ms): return sum + ms) / times.size()
