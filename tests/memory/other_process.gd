extends SceneTree
## Loads the save named after "--" in a process of its own, and exits with its count of failures.


func _initialize():
	_run.call_deferred()


func _run():
	var level = preload("res://tests/memory/saved_level.gd").new()
	level.name = "Level"
	root.add_child(level)
	level.load_and_check(OS.get_cmdline_user_args()[0])
	print(level.checks, " checks: ", level.failures)
	quit(level.failures.size())
