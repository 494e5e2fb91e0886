extends "res://tests/bench/benchmark.gd"
## What the benchmarks of the senses share: guards who turn slowly, and timing them with APS or not.

const EYES := Vector3(0, 1.6, 0)
const WARM_UP_TICKS := 30
## A whole number of every default interval.
const TICKS := 90
## Radians a tick.
const TURN := 0.005

var guards: Array[Node3D] = []
## How many metres each guard walks on each tick.
var step := 0.0
## Whether ticks come in real time, so that workers get as far in each as they would in play.
var ticks_in_real_time := false
## What the monitors said of a tick when APS was last removed.
var rays := 0.0
var ray_usec := 0.0
var tick_usec := 0.0

var _added: Array[Node] = []


## The milliseconds of each of a run of ticks, in which `each_tick` is also done.
func time_ticks(each_tick := func(): pass, count := TICKS) -> Array:
	var times := []
	await yard.get_tree().physics_frame
	var began := Time.get_ticks_usec()
	for tick in WARM_UP_TICKS + count:
		move_guards()
		each_tick.call()
		await yard.get_tree().physics_frame
		times.append((Time.get_ticks_usec() - began) / 1000.0)
		if ticks_in_real_time:
			wait_out_tick(times[-1])
		began = Time.get_ticks_usec()
	return times.slice(WARM_UP_TICKS)


func move_guards() -> void:
	for guard in guards:
		guard.rotate_y(TURN)
	if step > 0.0:
		for guard in guards:
			guard.translate_object_local(Vector3.FORWARD * step)


## Gives every guard senses, and makes these actors targets.
func add_aps(profile: APSProfile, targets: Array[Node3D]) -> Array[APSPerception]:
	var perceptions: Array[APSPerception] = []
	for guard in guards:
		var perception := APSPerception.new()
		perception.profile = profile
		perception.eye_height_offset = 0.0 if guard is CharacterBody3D else EYES.y
		guard.add_child(perception)
		perceptions.append(perception)
	_added.append_array(perceptions)
	for target in targets:
		_added.append(APSTarget.new())
		target.add_child(_added[-1])
	return perceptions


## Takes every APS node out again, so that the empty level owes nothing to them.
func remove_aps() -> void:
	rays = Performance.get_custom_monitor("APS/Rays")
	ray_usec = Performance.get_custom_monitor("APS/Ray time (usec)")
	tick_usec = Performance.get_custom_monitor("APS/Tick time (usec)")
	remove_added()


func remove_added() -> void:
	_added.map(func(node): node.free())
	_added.clear()


func remove_guards() -> void:
	guards.map(func(guard): guard.free())
	guards.clear()


## What APS adds to a tick, in milliseconds: the median of three rounds.
func cost_of(profile: APSProfile, targets: Array[Node3D], each_tick := func(): pass) -> float:
	var costs := []
	for lap in 3:
		var empty := median(await time_ticks())
		add_aps(profile, targets)
		costs.append(median(await time_ticks(each_tick)) - empty)
		remove_aps()
	return median(costs)


## A profile with the default settings of these senses.
func profile_of(senses: Array) -> APSProfile:
	var profile := APSProfile.new()
	for sense in senses:
		profile.set(sense, ClassDB.instantiate("APS%sSense" % sense.capitalize()))
	return profile
