extends SceneTree
## Runs the hour-long soak, which the usual tests leave out.

const Runner := preload("res://tests/support/runner.gd")


func _initialize():
	_run.call_deferred()


func _run():
	var runner := Runner.new(root, unload_current_scene)
	runner.time_limit = 3600.0
	var status: int = await runner.run(["res://tests/soak/hour.gd"])
	var level = preload("res://tests/soak/last_moments.gd").new()
	root.add_child(level)
	await level.leave_work_pending(25)
	quit(status)
