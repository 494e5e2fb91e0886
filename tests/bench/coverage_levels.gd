extends "res://tests/bench/benchmark.gd"
## How well recordings of fifty seeded levels agree with real targets.

const Audit := preload("res://tests/coverage/audit.gd")


func run() -> void:
	var parent := yard.get_parent()
	parent.remove_child(yard)
	var audit := Audit.new()
	for number in 50:
		await audit.play(parent, number)
	report(
		"Watched shares within 0.05 of a real target's, %",
		100.0 * audit.close_probes / audit.probes,
		1
	)
	report("Routes", audit.routes, 0)
	report("Routes with waits", audit.routes_with_waits, 0)
	report("Followers who were suspected", audit.suspected_followers, 0)
	report("Trips with no route, each tried by 200 sneaks", audit.dead_ends, 0)
	report("Those on which any got through", audit.beaten_dead_ends, 0)
	report("Sneaks who got through", audit.unnoticed_sneaks, 0)
	parent.add_child(yard)
