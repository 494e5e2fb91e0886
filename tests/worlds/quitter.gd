extends SceneTree
## Quits with work pending, the number of ticks named after "--" after it began.


func _initialize():
	_run.call_deferred()


func _run():
	var level = preload("res://tests/soak/last_moments.gd").new()
	root.add_child(level)
	await level.leave_work_pending(int(OS.get_cmdline_user_args()[0]))
	print("quitting")
	quit()
