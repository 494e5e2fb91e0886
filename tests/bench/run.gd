extends SceneTree
## Runs the benchmarks that are named after "--", in one yard. `cargo xtask bench` starts it with an
## optimised library.

const Yard := preload("res://tests/bench/yard.gd")


func _initialize() -> void:
	_run_all.call_deferred()


func _run_all() -> void:
	var yard := Yard.new()
	root.add_child(yard)
	var usual_budget := APS.query_budget
	for title in OS.get_cmdline_user_args():
		await load("res://tests/bench/%s.gd" % title).new(yard).run()
		APS.query_budget = usual_budget
	print("benchmarks finished")
	quit()
