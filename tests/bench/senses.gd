extends "res://tests/bench/watching.gd"
## Every sense at once, and a crowd that perceives itself.

const ALL := ["vision", "hearing", "smell", "vibration", "echolocation", "touch", "damage", "pain"]
const FOOTSTEP := preload("res://addons/aps/presets/sounds/footstep.tres")
const TICKS_A_STEP := 25


func run() -> void:
	guards = yard.scatter_guards(1000, true)
	report(
		"All eight senses, 1,000 guards, ms a tick",
		await cost_of(profile_of(ALL), yard.walkers, _step)
	)
	remove_guards()
	guards = yard.scatter_guards(500, true)
	report("500 who see each other, ms a tick", await cost_of(profile_of(["vision"]), guards))
	remove_guards()
	guards = yard.scatter_guards(1500, false)
	var sonar := profile_of(["echolocation"])
	sonar.echolocation.max_range = 30
	await _compare_workers("1,500 who ping each other", sonar)
	remove_guards()


func _step() -> void:
	for index in range(
		Engine.get_physics_frames() % TICKS_A_STEP, yard.walkers.size(), TICKS_A_STEP
	):
		APS.emit_sound(yard.walkers[index], FOOTSTEP)


## The two take turns in one play, since they give the same results.
func _compare_workers(title: String, profile: APSProfile) -> void:
	add_aps(profile, guards)
	var ratios := []
	for lap in 7:
		var costs := []
		for uses_workers in [false, true]:
			APS.use_worker_threads = uses_workers
			await time_ticks(func(): pass, 30)
			costs.append(Performance.get_custom_monitor("APS/Tick time (usec)"))
		ratios.append(costs[0] / costs[1])
	remove_aps()
	report(title + ", ms a tick", tick_usec / 1000.0)
	report(title + ", times faster with workers", median(ratios))
