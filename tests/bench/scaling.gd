extends "res://tests/bench/watching.gd"
## From 100 to 10,000 guards, each time in a yard with as many boxes and targets to a guard.


func run() -> void:
	var usual := yard
	var parent := usual.get_parent()
	parent.remove_child(usual)
	for count in [100, 1000, 10000]:
		yard = Yard.new(count / 1000.0)
		parent.add_child(yard)
		guards = yard.scatter_guards(count, false)
		var profile := profile_of(["vision"])
		# Physics grows its own tables over the first ticks.
		await time_ticks(func(): pass, 0)
		var before := resident_kib()
		add_aps(profile, [])
		await time_ticks(func(): pass, 0)
		var idle := resident_kib()
		remove_aps()
		var cost := await cost_of(profile, yard.walkers)
		report("%d guards: ms a tick" % count, cost, 3)
		report("%d guards: usec a tick for each" % count, 1000.0 * cost / count)
		report("%d guards: usec outside rays for each" % count, (tick_usec - ray_usec) / count)
		report("%d guards: rays a tick for each" % count, rays / count)
		report("%d guards: usec a ray" % count, ray_usec / rays)
		await cost_of(profile, yard.walkers.slice(0, 1))
		var own_usec := tick_usec - ray_usec
		report("%d guards, one player: usec outside rays for each" % count, own_usec / count, 3)
		# Fewer would fit in memory that the process has had and freed before.
		if count >= 1000 and before > 0:
			report(
				"%d guards: KiB for each idle AI, with its node" % count, (idle - before) / count, 1
			)
		guards.clear()
		yard.free()
	parent.add_child(usual)
