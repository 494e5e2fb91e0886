extends "res://tests/bench/watching.gd"
## What an APSAcoustics adds to APS's tick, for 100 default guards who watch the yard's walkers.

const FOOTSTEP := preload("res://addons/aps/presets/sounds/footstep.tres")
const GUNSHOT := preload("res://addons/aps/presets/sounds/gunshot.tres")
const EXPLOSION := preload("res://addons/aps/presets/sounds/explosion.tres")

const ROUNDS := 9
const STEP_TICKS := 300
const TICKS_A_STEP := 3
const BANGS := 9
## Long enough for any sound to be heard.
const BANG_TICKS := 60

var _acoustics := APSAcoustics.new()
var _steps := 0
var _heard := 0
var _heard_round_corners := 0


func run() -> void:
	yard.region.navigation_mesh = yard.bake()
	guards = yard.add_guards(10, 10)
	for perception in add_aps(null, yard.walkers):
		perception.ai_hear.connect(_on_hear.bind(perception).unbind(4))
	await _compare_footsteps()
	yard.add_child(_acoustics)
	await _time_bangs("A gunshot", GUNSHOT, 1)
	await _time_bangs("An explosion", EXPLOSION, 1)
	var usual_budget := APS.sound_budget
	APS.sound_budget = 0
	await _time_bangs("An explosion with no budget", EXPLOSION, 1)
	APS.sound_budget = usual_budget
	var before := resident_kib()
	await _time_bangs("10,000 footsteps in one tick", FOOTSTEP, 10000)
	await _time_bangs("10,000 gunshots in one tick", GUNSHOT, 10000)
	report("Those floods: memory grew by, MiB", (resident_kib() - before) / 1024.0, 1)
	_acoustics.free()
	remove_aps()
	remove_guards()


func _compare_footsteps() -> void:
	# The navmesh is copied once, in real time.
	yard.add_child(_acoustics)
	await time(func(): pass, func(): return Engine.get_physics_frames() > 120, true)
	yard.remove_child(_acoustics)
	var samples := {plain = [], rooms = [], added = []}
	var worst := 0.0
	for lap in ROUNDS:
		samples.plain.append(await _mean_own_tick_ms())
		yard.add_child(_acoustics)
		samples.rooms.append(await _mean_own_tick_ms())
		worst = maxf(worst, (await time_ticks(_step)).max())
		yard.remove_child(_acoustics)
		samples.added.append(samples.rooms[-1] / samples.plain[-1] - 1.0)
	report("20 footsteps a second: APS with no acoustics, ms a tick", median(samples.plain), 3)
	report("20 footsteps a second: APS with acoustics, ms a tick", median(samples.rooms), 3)
	report("20 footsteps a second: acoustics adds, %", 100.0 * median(samples.added), 0)
	report("20 footsteps a second: worst whole tick, ms", worst)


## By APS's own monitor, which is a mean and so counts the ticks that have a spread in full.
func _mean_own_tick_ms() -> float:
	var means := []
	var each_tick := func():
		_step()
		if Engine.get_physics_frames() % 60 == 0:
			means.append(Performance.get_custom_monitor("APS/Tick time (usec)") / 1000.0)
	await time_ticks(_step)
	await time_ticks(each_tick, STEP_TICKS)
	return means.reduce(func(sum, ms): return sum + ms) / means.size()


func _step() -> void:
	if Engine.get_physics_frames() % TICKS_A_STEP == 0:
		_steps += 1
		APS.emit_sound(yard.walkers[_steps % yard.walkers.size()], FOOTSTEP)


func _time_bangs(title: String, sound: APSSoundType, count: int) -> void:
	var samples := {total = [], worst = [], heard = [], round = []}
	for lap in BANGS:
		var quiet := median(await time_ticks())
		_heard = 0
		_heard_round_corners = 0
		for index in count:
			APS.emit_sound(yard.walkers[(lap + index) % yard.walkers.size()], sound)
		var end := Engine.get_physics_frames() + BANG_TICKS
		var span := await _time_until(end)
		samples.total.append(span.total_ms - quiet * span.ticks)
		samples.worst.append(span.worst_ms)
		samples.heard.append(_heard)
		samples.round.append(_heard_round_corners)
	report(title + ": in all, ms", median(samples.total))
	report(title + ": worst tick, ms", median(samples.worst))
	report(title + ": times heard", median(samples.heard), 0)
	report(title + ": of those, round corners", median(samples.round), 0)


## The first tick is timed from now, since the sounds are on their way already.
func _time_until(frame: int) -> Span:
	var span := Span.new()
	while Engine.get_physics_frames() < frame:
		var began := Time.get_ticks_usec()
		for guard in guards:
			guard.rotate_y(TURN)
		await yard.get_tree().physics_frame
		var ms := (Time.get_ticks_usec() - began) / 1000.0
		span.ticks += 1
		span.total_ms += ms
		span.worst_ms = maxf(span.worst_ms, ms)
	return span


func _on_hear(perception: APSPerception) -> void:
	var sound := perception.get_last_sound()
	_heard += 1
	_heard_round_corners += int(sound.heard_from != sound.location)
