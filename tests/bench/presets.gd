extends "res://tests/bench/benchmark.gd"
## What one run of each query preset costs, with no budget and with its cover already found.

const PRESETS := ["find_cover", "dark_hiding_place", "flank", "hidden_spawn", "smart_object_slot"]
const ROUNDS := 5


func run() -> void:
	APS.query_budget = 0
	var guards := yard.add_guards(3, 3)
	var threats := guards.map(yard.threat_to)
	for threat in threats:
		var bench := APSSmartObject.new()
		bench.position = threat
		yard.add_child(bench)
	for title in PRESETS:
		var profile: APSEqsProfile = load("res://addons/aps/presets/queries/%s.tres" % title)
		var costs := []
		var results := []
		for index in guards.size():
			var contexts := {guards[index]: {Threat = threats[index]}}
			var samples := []
			for lap in ROUNDS:
				var empty := await empty_tick_ms()
				var span := await time_queries(profile, contexts, results)
				samples.append(span.total_ms - empty * span.ticks)
			costs.append(median(samples))
		var answered := results.filter(func(result): return result.success).size()
		report("Preset %s: ms" % title, median(costs))
		report("Preset %s: answered, %%" % title, 100.0 * answered / results.size(), 0)
