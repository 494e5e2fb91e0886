extends "res://tests/bench/benchmark.gd"
## The `fighting_cover` and `flee` presets with no budget, against the baseline.

const Baseline := preload("res://tests/bench/fighting/baseline.gd")
const Questions := preload("res://tests/bench/questions.gd")

const ROUNDS := 3


func run() -> void:
	APS.query_budget = 0
	var baseline := Baseline.new(yard.get_world_3d())
	var guards := yard.add_guards(3, 3)
	var threats := guards.map(yard.threat_to)
	for title in ["fighting_cover", "flee"]:
		var profile: APSEqsProfile = load("res://addons/aps/presets/queries/%s.tres" % title)
		var samples := {baseline = [], addon = [], ratio = []}
		for index in guards.size():
			var asked := {guards[index]: {Threat = threats[index]}}
			var by_hand := Callable(baseline, title).bind(guards[index].position, threats[index])
			if title == "fighting_cover":
				var cover := await _cover_for(profile, asked)
				by_hand = baseline.fighting_cover.bind(
					guards[index].position, threats[index], cover
				)
			for lap in ROUNDS:
				var empty := await empty_tick_ms()
				var slow := await time(by_hand, func(): return true)
				var fast := await time_queries(profile, asked, [])
				samples.baseline.append(slow.total_ms - empty * slow.ticks)
				samples.addon.append(fast.total_ms - empty * fast.ticks)
				samples.ratio.append(samples.baseline[-1] / samples.addon[-1])
		report("Preset %s: baseline, ms" % title, median(samples.baseline), 1)
		report("Preset %s: APS, ms" % title, median(samples.addon))
		report("Preset %s: times faster" % title, median(samples.ratio), 0)


func _cover_for(profile: APSEqsProfile, asked: Dictionary) -> PackedVector3Array:
	var facing := Questions.cover()
	facing.generator = profile.generator
	facing.tests = profile.tests.filter(func(test): return test is APSEqsCoverFacingTest)
	var results := []
	await time_queries(facing, asked, results)
	return results[0].positions
