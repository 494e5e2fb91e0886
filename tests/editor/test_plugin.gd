@tool
extends "res://tests/editor/support/editing.gd"
## The plugin's switch.


func test_the_plugin_turns_off_and_on_with_a_guard_selected():
	guard()
	player()
	var level := await edit()
	await select(level.find_child("APSPerception"))
	check(EditorInterface.is_plugin_enabled(PLUGIN), "on at the start")
	for is_on in [false, true, false, true]:
		EditorInterface.set_plugin_enabled(PLUGIN, is_on)
		await frames()
		equal(EditorInterface.is_plugin_enabled(PLUGIN), is_on)
	check((await reopen()).find_child("APSPerception") is APSPerception)
