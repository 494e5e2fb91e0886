extends "res://tests/bench/benchmark.gd"
## Twenty guards ask the hiding query on one tick, and share the default budget.

const Questions := preload("res://tests/bench/questions.gd")

const ROUNDS := 5


func run() -> void:
	var contexts := {}
	for guard in yard.add_guards(5, 4):
		contexts[guard] = {Threat = yard.threat_to(guard)}
	var seconds := []
	var means := []
	var worsts := []
	for lap in ROUNDS:
		var span := await time_queries(Questions.hiding(), contexts, [], true)
		seconds.append(float(span.ticks) / Engine.physics_ticks_per_second)
		means.append(span.total_ms / span.ticks)
		worsts.append(span.worst_ms)
	report("Twenty guards: game time until all finish, s", seconds.max())
	report("Twenty guards: mean tick, ms", median(means))
	report("Twenty guards: worst tick of a median round, ms", median(worsts))
	report("Twenty guards: worst tick of all, ms", worsts.max())
