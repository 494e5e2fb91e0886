extends SceneTree
## Runs each benchmark in one yard. `cargo xtask bench` starts it with an optimised library.

const Yard := preload("res://tests/bench/yard.gd")

## The navmesh comes first, since it has to see the first query of the process.
const BENCHMARKS := [
	preload("res://tests/bench/navmesh.gd"),
	preload("res://tests/bench/hiding.gd"),
	preload("res://tests/bench/crowd.gd"),
	preload("res://tests/bench/cover.gd"),
]


func _initialize() -> void:
	_run_all.call_deferred()


func _run_all() -> void:
	var yard := Yard.new()
	root.add_child(yard)
	var usual_budget := APS.query_budget
	for script in BENCHMARKS:
		var benchmark = script.new(yard)
		await benchmark.run()
		APS.query_budget = usual_budget
	print("benchmarks finished")
	quit()
