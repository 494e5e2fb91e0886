extends "res://tests/bench/watching.gd"
## A thousand guards with vision and beliefs, against the baseline's sight alone.

const Baseline := preload("res://tests/bench/sight_baseline.gd")

const GUARDS := 1000
const ROUNDS := 25


func run() -> void:
	for has_body in [false, true]:
		guards = yard.scatter_guards(GUARDS, has_body)
		await _compare("Sight, with bodies" if has_body else "Sight")
		remove_guards()


func _compare(title: String) -> void:
	var baseline := Baseline.new(guards, yard.walkers)
	var by_hand := func(): baseline.tick(yard.get_world_3d().direct_space_state, EYES)
	var samples := {baseline = [], addon = [], ratio = [], rays = [], share = []}
	var ticks := {baseline = [], addon = []}
	for lap in ROUNDS:
		# In turns, so that a busy spell on the machine slows all three.
		var empty := median(await time_ticks())
		var added := func(ms): return ms - empty
		var theirs := (await time_ticks(by_hand)).map(added)
		ticks.baseline += theirs
		samples.baseline.append(median(theirs))
		add_aps(profile_of(["vision"]), yard.walkers)
		var own := (await time_ticks()).map(added)
		ticks.addon += own
		samples.addon.append(median(own))
		samples.ratio.append(samples.baseline[-1] / samples.addon[-1])
		remove_aps()
		samples.rays.append(rays)
		samples.share.append(1.0 - ray_usec / tick_usec)
	report(title + ": baseline, ms a tick", median(samples.baseline))
	report(title + ": APS, ms a tick", median(samples.addon))
	report(title + ": times faster", median(samples.ratio))
	report(title + ": baseline, rays a tick", baseline.rays / ROUNDS / (WARM_UP_TICKS + TICKS), 0)
	report(title + ": APS, rays a tick", median(samples.rays), 0)
	report(title + ": share outside rays, %", 100.0 * median(samples.share), 0)
	report(title + ": baseline, 99th percentile over median", _spread(ticks.baseline))
	report(title + ": APS, 99th percentile over median", _spread(ticks.addon))


func _spread(ticks: Array) -> float:
	ticks.sort()
	return ticks[ticks.size() * 99 / 100] / median(ticks)
