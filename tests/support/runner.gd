@tool
extends RefCounted
## Runs the test_* methods of suites, in a game or in the editor, and prints how each went.

const Scenario := preload("res://tests/support/scenario.gd")
const ErrorLog := preload("res://tests/support/error_log.gd")

## Game seconds after which a test counts as hung.
var time_limit := 600.0

var _parent: Node
var _reset: Callable
var _log := ErrorLog.new()
var _passed := 0
var _failed := 0


## Each test plays under the parent, and reset is awaited after it.
func _init(parent: Node, reset: Callable):
	_parent = parent
	_reset = reset


static func find_suites(folder: String) -> Array:
	var found := []
	for file in DirAccess.get_files_at(folder):
		if file.begins_with("test_") and file.ends_with(".gd"):
			found.append(folder.path_join(file))
	for child in DirAccess.get_directories_at(folder):
		found.append_array(find_suites(folder.path_join(child)))
	return found


## Runs the tests that the command line's filter lets through, and returns an exit code.
func run(paths: Array) -> int:
	OS.add_logger(_log)
	var filter := "".join(OS.get_cmdline_user_args())
	for path in paths:
		# A suite that is not wanted may name a class that this Godot lacks.
		if filter and filter.get_slice(":", 0) not in path + FileAccess.get_file_as_string(path):
			continue
		var suite: GDScript = load(path)
		if suite == null or not suite.can_instantiate():
			_report(path, ["does not compile, or is for the editor and lacks @tool"])
			continue
		for method in suite.get_script_method_list():
			var title := "%s: %s" % [path.trim_prefix("res://tests/"), method.name]
			if method.name.begins_with("test_") and (filter.is_empty() or filter in title):
				_report(title, await _play(suite, method.name))
	OS.remove_logger(_log)
	print("%d passed, %d failed" % [_passed, _failed])
	return 1 if _failed > 0 or _passed == 0 else 0


func _play(suite: GDScript, method: String) -> Array:
	var tree := _parent.get_tree()
	var scenario: Scenario = suite.new()
	scenario.name = "Level"
	scenario.error_log = _log
	_log.take()
	_parent.add_child(scenario)
	scenario.play(method)
	var clock := tree.create_timer(time_limit, true, true, true)
	while not scenario.is_finished and clock.time_left > 0.0:
		await tree.process_frame

	var failures := scenario.failures
	if not scenario.is_finished:
		failures.append("did not finish")
	elif scenario.checks == 0:
		failures.append("checked nothing")
	await tree.process_frame
	scenario.free()
	await _reset.call()
	for message in _log.take():
		failures.append("logged: " + message)
	return failures


func _report(title: String, failures: Array):
	print(("ok   " if failures.is_empty() else "FAIL ") + title)
	for failure in failures:
		print("       ", failure)
	if failures.is_empty():
		_passed += 1
	else:
		_failed += 1
