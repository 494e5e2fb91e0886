extends "res://tests/bench/benchmark.gd"
## What APSCoverage takes for the heist and for a large level, and what probing with targets takes.

const Boxes := preload("res://tests/bench/boxes.gd")
const HEIST := preload("res://demo/heist/heist.tscn")

## Probing puts a target in this many of the cells, and its time is scaled up to all of them.
const PROBES := 240


func run() -> void:
	var parent := yard.get_parent()
	parent.remove_child(yard)
	await _time_large_level(parent, "by day", 1.0)
	await _time_large_level(parent, "by night, with 40 lamps", 0.2)
	await _time_heist(parent)
	parent.add_child(yard)


func _time_large_level(parent: Node, title: String, light: float) -> void:
	var level := _large_level(parent)
	APS.ambient_light = light
	var coverage := APSCoverage.new()
	level.add_child(coverage)
	await _seconds_to_record(coverage, 0.25)
	var before := resident_kib()
	var minute := await _seconds_to_record(coverage, 60)
	report("100 m and twelve guards %s: a minute, s" % title, minute, 1)
	var cells := coverage.get_cell_positions()
	for speed in [4.0, 1.0]:
		var began := Time.get_ticks_usec()
		var route := coverage.find_unseen_route(cells[0], cells[-1], speed, APS.STANCE_CROUCHED)
		var outcome := "a route across it" if route else "finding no route"
		report(
			"  %s: %s at %d m/s, s" % [title, outcome, speed], (Time.get_ticks_usec() - began) / 1e6
		)
	if light == 1.0:
		report("  the most memory added, MB", (resident_kib("VmHWM:") - before) / 1024, 0)
		report("  two minutes, over one", await _seconds_to_record(coverage, 120) / minute)
		coverage.cell_size = 1
		report(
			"  four times the cells, over a quarter",
			minute / await _seconds_to_record(coverage, 60)
		)
	level.free()


func _time_heist(parent: Node) -> void:
	var heist := _quiet_heist(parent)
	var coverage: APSCoverage = heist.get_node("Coverage")
	var ours := await _seconds_to_record(coverage, 60)
	var cells := coverage.get_cell_positions()
	heist.free()
	var game := await _seconds_to_probe(parent, cells, 0)
	var probing := (
		(await _seconds_to_probe(parent, cells, PROBES) - game) * 2 * cells.size() / PROBES
	)
	report("A minute of the heist, s", ours)
	report("  of which the game's own ticks, s", game)
	report("  by probing its %d cells in both stances, s" % cells.size(), probing + game, 0)
	report("  speed over probing's", (probing + game) / ours, 0)
	report("  the same, without the game's own ticks", probing / (ours - game), 0)


## Real targets, which the guards are kept from reacting to, read four times a second.
func _seconds_to_probe(parent: Node, cells: PackedVector3Array, count: int) -> float:
	var heist := _quiet_heist(parent)
	var ais := heist.find_children("*", "APSPerception")
	for ai in ais:
		ai.profile = ai.profile.duplicate(true)
		ai.profile.first_spot_reaction_time = 1000
		ai.profile.touch = null
	var targets := []
	for index in count:
		targets.append(Node3D.new())
		targets[-1].position = cells[floori(float(index) / count * cells.size())]
		targets[-1].add_child(APSTarget.new())
		heist.add_child(targets[-1])
	var began := Time.get_ticks_usec()
	for tick in 3600:
		await parent.get_tree().physics_frame
		for target in targets if tick % 15 == 0 else []:
			ais.any(func(ai): return ai.explain(target).get_reading(&"vision") >= 0.15)
	var seconds := (Time.get_ticks_usec() - began) / 1e6
	heist.free()
	return seconds


func _quiet_heist(parent: Node) -> Node:
	var heist := HEIST.instantiate()
	parent.add_child(heist)
	heist.thief.process_mode = Node.PROCESS_MODE_DISABLED
	heist.thief.find_children("*", "APSTarget")[0].enabled = false
	heist.find_children("VisionCone").map(func(it): it.hide())
	return heist


## The game's own ticks are included.
func _seconds_to_record(coverage: APSCoverage, seconds: float) -> float:
	var began := Time.get_ticks_usec()
	coverage.record(seconds)
	await coverage.recording_finished
	var taken := (Time.get_ticks_usec() - began) / 1e6
	await coverage.get_tree().process_frame
	return taken


func _large_level(parent: Node) -> Node3D:
	var random := RandomNumberGenerator.new()
	random.seed = 31
	var anywhere := func():
		return Vector3(random.randf_range(-46, 46), 0, random.randf_range(-46, 46))
	var level := Node3D.new()
	parent.add_child(level)
	Boxes.add(level, Vector3.DOWN, Vector3(100, 1, 100))
	for index in 250:
		Boxes.add(level, anywhere.call(), Boxes.any_size(random), random.randf() * TAU)
	var region := NavigationRegion3D.new()
	region.navigation_mesh = Boxes.bake(level)
	level.add_child(region)
	for index in 40:
		var lamp := OmniLight3D.new()
		lamp.position = anywhere.call() + Vector3.UP * 3.5
		lamp.omni_range = 10
		lamp.light_energy = 2
		lamp.shadow_enabled = true
		level.add_child(lamp)
	for index in 12:
		var route := Node3D.new()
		level.add_child(route)
		for post in 3:
			route.add_child(Marker3D.new())
			route.get_child(post).position = anywhere.call()
		var actor := Node3D.new()
		actor.position = route.get_child(0).position
		actor.add_child(APSPerception.new())
		actor.add_child(APSGuard.new())
		actor.get_child(1).route = route
		level.add_child(actor)
	return level
