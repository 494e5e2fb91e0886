extends "res://tests/support/stage.gd"
## Quitting, and resources that go in the middle of a call.

var _held: Resource


func test_the_game_can_quit_with_work_pending():
	for wait in [1, 25]:
		var arguments := ["--headless", "--fixed-fps", "60"]
		arguments += ["--path", ProjectSettings.globalize_path("res://")]
		arguments += ["--script", "res://tests/worlds/quitter.gd", "--", str(wait)]
		var output := []
		equal(OS.execute(OS.get_executable_path(), arguments, output, true), 0, str(output))
		check(output[0].strip_edges().ends_with("quitting") and "ERROR" not in output[0], output[0])


func test_a_resource_can_be_dropped_in_its_own_handler():
	for signal_name in ["changed", "property_list_changed"]:
		_held = APSVisionSense.new()
		var watch: WeakRef = weakref(_held)
		_held.connect(signal_name, func(): _held = null)
		_held.use_separate_vertical_fov = true
		await ticks(1)
		equal([_held, watch.get_ref()], [null, null], signal_name)
