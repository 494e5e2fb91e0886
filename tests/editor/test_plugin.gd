@tool
extends "res://tests/editor/support/editing.gd"
## The plugin's switch.

const WITNESS := """extends APSPerception
func _ready():
	var detection = await ai_detect
	FileAccess.open("%s", FileAccess.WRITE).store_string(detection[0].name)
	get_tree().quit()
"""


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


func test_a_game_perceives_with_the_plugin_off():
	var report := new_path("txt")
	var witness := GDScript.new()
	witness.source_code = WITNESS % report
	guard().set_script(witness)
	player()
	var level := await edit()
	EditorInterface.set_plugin_enabled(PLUGIN, false)
	ProjectSettings.save()
	EditorInterface.get_editor_settings().set_setting("run/auto_save/save_before_running", false)
	EditorInterface.play_custom_scene(level.scene_file_path)
	await until(func(): return not EditorInterface.is_playing_scene(), 120.0)
	equal(FileAccess.get_file_as_string(report), "Player")
	EditorInterface.set_plugin_enabled(PLUGIN, true)
