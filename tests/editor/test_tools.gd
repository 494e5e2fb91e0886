@tool
extends "res://tests/editor/support/editing.gd"
## The tools are there once, with nothing enabled. test_installing.gd runs this in other projects.

const Classes := preload("res://tests/editor/support/classes.gd")


func test_the_editor_starts_with_no_dialog_and_no_plugin_of_ours():
	equal(editor_nodes("AcceptDialog").filter(func(dialog): return dialog.visible), [])
	var settings := ConfigFile.new()
	settings.load("res://project.godot")
	equal(
		Array(settings.get_value("editor_plugins", "enabled")),
		["res://tests/editor/support/plugin.cfg"]
	)
	check(not FileAccess.file_exists("res://addons/aps/plugin.cfg"), "has a plugin.cfg")


func test_add_node_finds_every_node():
	var kinds := Classes.under(&"Node")
	for script in ProjectSettings.get_global_class_list():
		if script.path.begins_with("res://addons/aps/"):
			if ClassDB.is_parent_class(load(script.path).get_instance_base_type(), &"Node"):
				kinds.append(str(script.class))
	for kind in ["APSPerception", "APSDetectionMeter", "APSBlackboard", "APSReplica"]:
		check(kind in kinds, kind + " is not tried")
	var level := await edit()
	for kind in kinds:
		await select(level)
		await add_node(kind)
	equal(level.get_children().map(func(node): return str(node.name)), kinds)


func test_a_guard_has_one_gizmo_and_the_debugger_one_tab():
	guard()
	var ai: APSPerception = (await edit()).find_child("APSPerception")
	await select(ai)
	equal(ai.get_gizmos().size(), 1)
	equal(editor_nodes("HSplitContainer").filter(func(split): return "APS" in split.name).size(), 1)
