extends "res://tests/bench/benchmark.gd"
## One hiding query with no budget, against the baseline.

const Baseline := preload("res://tests/bench/hiding_baseline.gd")
const Questions := preload("res://tests/bench/questions.gd")

const ROUNDS := 3
## Two survivors this near, in metres, are the same place.
const SAME_PLACE := 0.05


func run() -> void:
	var guards := yard.add_guards(3, 3)
	await compare(Baseline.new(yard.get_world_3d()), guards, guards.map(yard.threat_to), 1.0)


## `metre` is a metre in the units of the level.
func compare(baseline: RefCounted, guards: Array, threats: Array, metre: float) -> void:
	APS.query_budget = 0
	var profile := Questions.hiding()
	var samples := {empty = [], baseline = [], addon = [], ratio = []}
	var survivors := {baseline = 0, addon = 0, both = 0}
	for lap in ROUNDS:
		for index in guards.size():
			var guard: Node = guards[index]
			var walks := {}
			var results := []
			var by_hand := func(): walks.merge(baseline.run(guard.position, threats[index]))
			# In turns, so that a busy spell on the machine slows all three.
			var empty := await empty_tick_ms()
			var slow := await time(by_hand, func(): return true)
			var fast := await time_queries(profile, {guard: {Threat = threats[index]}}, results)
			samples.empty.append(empty)
			samples.baseline.append(slow.total_ms - empty * slow.ticks)
			samples.addon.append(fast.total_ms - empty * fast.ticks)
			samples.ratio.append(samples.baseline[-1] / samples.addon[-1])
			if lap == 0:
				survivors.baseline += walks.size()
				survivors.addon += results[0].positions.size()
				survivors.both += _count_shared(
					walks.keys(), results[0].positions, SAME_PLACE * metre
				)
	report("Empty level, ms a tick", median(samples.empty))
	report("Hiding query: baseline, ms", median(samples.baseline), 1)
	report("Hiding query: APS, ms", median(samples.addon))
	report("Hiding query: times faster", median(samples.ratio), 0)
	report("Hiding query: survivors, baseline", survivors.baseline, 0)
	report("Hiding query: survivors, APS", survivors.addon, 0)
	report("Hiding query: survivors in common", survivors.both, 0)


func _count_shared(these: Array, those: Array, reach: float) -> int:
	var count := 0
	for point in these:
		count += int(those.any(func(other): return point.distance_to(other) <= reach))
	return count
