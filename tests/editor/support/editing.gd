@tool
extends "res://tests/support/stage.gd"
## The words for working in the editor: opening a level, selecting, saving and undoing.


## Saves what the test has built as a scene, opens that, and returns its root. The test's own nodes
## are freed, so find them again by name.
func edit(path := new_path("tscn")) -> Node3D:
	var level := Node3D.new()
	level.name = "Level"
	add_child(level)
	for child in get_children():
		if child != level:
			child.reparent(level)
	for node in level.find_children("*", "", true, false):
		if node.owner == null:
			node.owner = level
	var scene := PackedScene.new()
	scene.pack(level)
	level.free()
	equal(ResourceSaver.save(scene, path), OK, "saving:")
	return await open(path)


func open(path: String) -> Node:
	EditorInterface.open_scene_from_path(path)
	await until(func(): return edited() != null and edited().scene_file_path == path)
	await frames()
	return edited()


## Saves the open scene, closes it and opens it again.
func reopen() -> Node:
	var path := edited().scene_file_path
	# With no thumbnail, which a headless editor cannot draw.
	EditorInterface.save_scene_as(path, false)
	EditorInterface.inspect_object(null)
	EditorInterface.close_scene()
	await frames()
	return await open(path)


func edited() -> Node:
	return EditorInterface.get_edited_scene_root()


func select(node: Node):
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	EditorInterface.edit_node(node)
	await frames()


## Adds a node under the selected one, by typing its class into the Add Node dialog.
func add_node(kind: String):
	var dialog := await search_for_node(kind)
	if dialog.get_ok_button().disabled:
		dialog.hide()
	else:
		dialog.get_ok_button().pressed.emit()
	await frames()


func search_for_node(words: String) -> ConfirmationDialog:
	var dock: Node = editor_nodes("SceneTreeDock")[0]
	for button: Button in dock.find_children("*", "Button", true, false):
		if button.shortcut and button.shortcut.resource_name.begins_with("Add Child Node"):
			button.pressed.emit()
	await frames()
	var dialog: ConfirmationDialog = dock.find_children("*", "CreateDialog", false, false)[0]
	var fields := dialog.find_children("*", "LineEdit", true, false)
	var field: LineEdit = fields.filter(func(it): return it.is_visible_in_tree())[0]
	field.text = words
	field.text_changed.emit(words)
	return dialog


## The editor's own nodes of a class.
func editor_nodes(kind: String) -> Array:
	return get_tree().root.find_children("*", kind, true, false)


## The undo history that holds edits to this object.
func history(object: Object = edited()) -> UndoRedo:
	var manager := EditorInterface.get_editor_undo_redo()
	return manager.get_history_undo_redo(manager.get_object_history_id(object))


## Presses a key in the editor's window, as in press(KEY_Z | KEY_MASK_CMD_OR_CTRL).
func press(keys: int):
	for is_down in [true, false]:
		var event := InputEventKey.new()
		event.keycode = keys & KEY_CODE_MASK
		event.command_or_control_autoremap = keys & KEY_MASK_CMD_OR_CTRL != 0
		event.shift_pressed = keys & KEY_MASK_SHIFT != 0
		event.pressed = is_down
		get_tree().root.push_input(event)
	await frames()


## Lets the editor catch up with what it has deferred.
func frames(count := 3):
	for frame in count:
		await get_tree().process_frame


## A path in the project that nothing has yet.
func new_path(extension: String) -> String:
	return "res://made_%d.%s" % [ResourceUID.create_id(), extension]
