@tool
extends "res://tests/editor/support/editing.gd"
## The inspector offers the presets, and gives the node a copy.

const Classes := preload("res://tests/editor/support/classes.gd")
const SENSES := "res://addons/aps/presets"
const QUERIES := "res://addons/aps/presets/queries"
const FOLDERS := {
	APSPerception = SENSES,
	APSPerception2D = SENSES,
	APSEqsQuery = QUERIES,
	APSEqsQuery2D = QUERIES,
	APSEqsQueryTester = QUERIES,
	APSEqsQueryTester2D = QUERIES,
}


func test_each_node_offers_every_preset_of_its_kind_and_gets_a_whole_copy():
	for kind in FOLDERS:
		add_child(ClassDB.instantiate(kind), true)
	var level := await edit()
	for kind in FOLDERS:
		var node := level.get_node(str(kind))
		await select(node)
		var files := Array(DirAccess.get_files_at(FOLDERS[kind]))
		var titles := files.map(func(file): return file.get_basename().capitalize())
		equal(_offered(), titles, kind)
		for index in files.size():
			await _pick(titles[index])
			var original := load(FOLDERS[kind].path_join(files[index]))
			equal(Classes.snapshot(node.profile), Classes.snapshot(original), titles[index])
			var shared := _parts(node.profile).filter(func(part): return part in _parts(original))
			equal(shared, [], titles[index] + " shares")


func test_a_pick_is_one_undo_step():
	watcher({max_range = 7})
	var ai: APSPerception = (await edit()).find_child("APSPerception")
	var before := ai.profile
	await select(ai)
	await _pick("Guard Dog")
	var copy := ai.profile
	check(copy.smell != null, "smells")
	equal(history().get_history_count(), 1)
	history().undo()
	equal(ai.profile, before)
	history().redo()
	equal(ai.profile, copy)


func test_the_copy_is_saved_in_the_scene_with_its_edits():
	guard()
	var ai: APSPerception = (await edit()).find_child("APSPerception")
	await select(ai)
	await _pick("Guard Dog")
	ai.profile.smell.max_range = 33
	ai = (await reopen()).find_child("APSPerception")
	equal(ai.profile.smell.max_range, 33.0)
	equal(ai.profile.resource_name, "Guard Dog")
	check("presets" not in FileAccess.get_file_as_string(edited().scene_file_path))
	check(load(SENSES.path_join("guard_dog.tres")).smell.max_range != 33.0, "changed the preset")


func test_several_selected_guards_get_a_preset_at_once():
	guard()
	guard()
	var guards := (await edit()).find_children("*", "APSPerception")
	await select(guards[0])
	EditorInterface.get_selection().add_node(guards[1])
	await until(func(): return EditorInterface.get_inspector().get_edited_object() != guards[0])
	await frames()
	await _pick("Zombie")
	equal(guards.map(func(ai): return ai.profile.resource_name), ["Zombie", "Zombie"])
	history().undo()
	equal(guards.filter(func(ai): return ai.profile != null), [])


func test_a_profile_that_a_script_exports_has_the_menu():
	var path := new_path("gd")
	FileAccess.open(path, FileAccess.WRITE).store_string(
		"extends Node\n@export var dog: APSProfile"
	)
	add_child(configure(Node.new(), {name = "Kennel", script = load(path)}))
	var kennel := (await edit()).get_node("Kennel")
	await select(kennel)
	await _pick("Guard Dog")
	equal(kennel.dog.resource_name, "Guard Dog")


## The menu of the object in the inspector, as it is when it opens.
func _menu() -> PopupMenu:
	var buttons := EditorInterface.get_inspector().find_children("*", "MenuButton", true, false)
	buttons = buttons.filter(func(button): return button.text == "Copy a Preset")
	equal(buttons.size(), 1, "menus:")
	buttons[0].about_to_popup.emit()
	return buttons[0].get_popup()


func _offered() -> Array:
	var menu := _menu()
	return range(menu.item_count).map(menu.get_item_text)


func _pick(title: String):
	var index := _offered().find(title)
	_menu().index_pressed.emit(index)
	await frames()


## A value's resources, at any depth.
func _parts(value) -> Array:
	if value is Array:
		return value.reduce(func(all, item): return all + _parts(item), [])
	if value is not Resource:
		return []
	return [value] + _parts(value.get_property_list().map(func(it): return value.get(it.name)))
