extends SceneTree
## Runs every test_* method of every tests/**/test_*.gd, each in a fresh level.
## An argument after "--" keeps only the tests whose path or name contains it.

const Scenario := preload("res://tests/support/scenario.gd")
const ErrorLog := preload("res://tests/support/error_log.gd")

## Game seconds after which a test counts as hung.
const TIME_LIMIT := 600.0

var _log := ErrorLog.new()
var _usual_budget := APS.query_budget
var _passed := 0
var _failed := 0


func _initialize():
	OS.add_logger(_log)
	_run_all.call_deferred()


func _run_all():
	var filter := "".join(OS.get_cmdline_user_args())
	for path in _find_suites("res://tests"):
		var suite: GDScript = load(path)
		if suite == null or not suite.can_instantiate():
			_report(path, ["does not compile"])
			continue
		for method in suite.get_script_method_list():
			var title := "%s: %s" % [path.trim_prefix("res://tests/"), method.name]
			if method.name.begins_with("test_") and (filter.is_empty() or filter in title):
				_report(title, await _run(suite, method.name))
	OS.remove_logger(_log)
	print("%d passed, %d failed" % [_passed, _failed])
	quit(1 if _failed > 0 or _passed == 0 else 0)


func _find_suites(folder: String) -> Array:
	var found := []
	for file in DirAccess.get_files_at(folder):
		if file.begins_with("test_") and file.ends_with(".gd"):
			found.append(folder.path_join(file))
	for child in DirAccess.get_directories_at(folder):
		found.append_array(_find_suites(folder.path_join(child)))
	return found


func _run(suite: GDScript, method: String) -> Array:
	var scenario: Scenario = suite.new()
	scenario.name = "Level"
	scenario.error_log = _log
	_log.take()
	root.add_child(scenario)
	scenario.play(method)
	var clock := create_timer(TIME_LIMIT, true, true, true)
	while not scenario.is_finished and clock.time_left > 0.0:
		await process_frame

	var failures := scenario.failures
	if not scenario.is_finished:
		failures.append("did not finish")
	elif scenario.checks == 0:
		failures.append("checked nothing")
	await process_frame
	scenario.free()
	await _reset_engine()
	for message in _log.take():
		failures.append("logged: " + message)
	return failures


func _reset_engine():
	unload_current_scene()
	paused = false
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = 60
	APS.reset_conditions()
	APS.query_budget = _usual_budget
	APS.random_seed = 0
	APS.visualize_queries = false
	APS.visualize_scores = false
	for action in InputMap.get_actions():
		Input.action_release(action)
	await physics_frame
	await process_frame


func _report(title: String, failures: Array):
	print(("ok   " if failures.is_empty() else "FAIL ") + title)
	for failure in failures:
		print("       ", failure)
	if failures.is_empty():
		_passed += 1
	else:
		_failed += 1
