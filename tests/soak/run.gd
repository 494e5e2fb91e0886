extends SceneTree
## Runs the hour-long soak, which the usual tests leave out.

const Runner := preload("res://tests/support/runner.gd")


func _initialize():
	_run.call_deferred()


func _run():
	var runner := Runner.new(root, unload_current_scene)
	runner.time_limit = 3600.0
	quit(await runner.run(["res://tests/soak/hour.gd"]))
