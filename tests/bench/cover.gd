extends "res://tests/bench/benchmark.gd"
## Finding cover: the first query in an area, which has to look, against a repeat, which does not.

const Questions := preload("res://tests/bench/questions.gd")


func run() -> void:
	APS.query_budget = 0
	var profile := Questions.cover()
	var firsts := []
	var repeats := []
	var results := []
	# They stand far enough apart that none finds cover for another.
	for guard in yard.add_guards(3, 3):
		var empty := await empty_tick_ms()
		for samples in [firsts, repeats]:
			var span := await time_queries(profile, {guard: {}}, results)
			samples.append(span.total_ms - empty * span.ticks)
	report(
		"Cover: points found", median(results.map(func(found): return found.positions.size())), 0
	)
	report("Cover: first query, ms", median(firsts))
	report("Cover: repeated query, ms", median(repeats))
