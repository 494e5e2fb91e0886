@tool
extends "res://tests/editor/support/editing.gd"
## Each node and resource has an icon that follows the editor's theme and scale.

const Classes := preload("res://tests/editor/support/classes.gd")


func test_every_node_and_resource_has_an_icon():
	var extension := ConfigFile.new()
	extension.load("res://addons/aps/aps.gdextension")
	var kinds := Classes.under(&"Node") + Classes.under(&"Resource")
	equal(extension.get_section_keys("icons").size(), kinds.size(), "icons:")
	var paths := {}
	for kind in kinds:
		paths[kind] = extension.get_value("icons", kind, "")
	for script in ProjectSettings.get_global_class_list():
		if script.path.begins_with("res://addons/aps/"):
			paths[script.class] = script.icon
	for kind in paths:
		var path: String = paths[kind]
		if not check(ResourceLoader.exists(path), kind + " has no icon"):
			continue
		equal(load(path).get_size(), Vector2(16, 16) * EditorInterface.get_editor_scale(), kind)
		var import := ConfigFile.new()
		import.load(path + ".import")
		for option in ["convert_colors_with_editor_theme", "scale_with_editor_scale"]:
			check(import.get_value("params", "editor/" + option), "%s lacks %s" % [path, option])


func test_the_scene_dock_shows_them():
	place(APSCoverPoint.new())
	await edit()
	var shown := []
	for tree in EditorInterface.get_base_control().find_children("*", "Tree", true, false):
		var item: TreeItem = tree.get_root()
		if item and item.get_text(0) == "Level" and item.get_first_child():
			shown.append(item.get_first_child().get_icon(0).resource_path)
	check("res://addons/aps/icons/cover_point.svg" in shown, "got %s" % [shown])
