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


func _step() -> void:
	for index in range(
		Engine.get_physics_frames() % TICKS_A_STEP, yard.walkers.size(), TICKS_A_STEP
	):
		APS.emit_sound(yard.walkers[index], FOOTSTEP)
