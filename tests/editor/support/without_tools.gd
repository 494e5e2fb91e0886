@tool
extends "res://tests/editor/support/editing.gd"
## What test_installing.gd runs in a project that has deleted addons/aps/editor.

const WITNESS := """extends APSPerception
func _ready():
	var detection = await ai_detect
	FileAccess.open("%s", FileAccess.WRITE).store_string(detection[0].name)
	get_tree().quit()
"""


func test_a_guard_has_no_gizmo():
	guard()
	var ai: APSPerception = (await edit()).find_child("APSPerception")
	await select(ai)
	equal(ai.get_gizmos().size(), 0)


func test_a_game_perceives():
	var report := new_path("txt")
	var witness := GDScript.new()
	witness.source_code = WITNESS % report
	guard().set_script(witness)
	player()
	var level := await edit()
	ProjectSettings.save()
	EditorInterface.get_editor_settings().set_setting("run/auto_save/save_before_running", false)
	EditorInterface.play_custom_scene(level.scene_file_path)
	await until(func(): return not EditorInterface.is_playing_scene(), 120.0)
	equal(FileAccess.get_file_as_string(report), "Player")
