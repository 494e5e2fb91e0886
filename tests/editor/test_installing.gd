@tool
extends "res://tests/editor/support/editing.gd"
## Opens another editor on a new or updated project, and runs a suite there.

const SUPPORT := "res://tests/editor/support/"
const SUPPORT_FILES := ["classes.gd", "driver.gd", "editing.gd", "plugin.cfg", "run.gd"]
const TOOLS := "res://tests/editor/test_tools.gd"
## Ends an editor whose suite never starts.
const MOST_FRAMES := "20000"
const OLD_MANIFEST := "res://addons/aps/plugin.cfg"

var _project := OS.get_user_data_dir().path_join("project_%d" % ResourceUID.create_id())
var _plugins := PackedStringArray([SUPPORT + "plugin.cfg"])


func test_a_new_project():
	_open(TOOLS)


func test_unzipping_over_an_enabled_plugin():
	_add_old_plugin()
	_plugins.append(OLD_MANIFEST)
	_list_the_extension()
	_open(TOOLS)


func test_unzipping_over_an_enabled_plugin_in_a_fresh_clone():
	_add_old_plugin()
	_plugins.append(OLD_MANIFEST)
	_open(TOOLS)


func test_unzipping_over_a_disabled_plugin():
	_add_old_plugin()
	_list_the_extension()
	_open(TOOLS)


func test_replacing_the_folder_of_an_enabled_plugin():
	_plugins.append(OLD_MANIFEST)
	_list_the_extension()
	_open(TOOLS)


func test_replacing_the_folder_of_an_enabled_plugin_in_a_fresh_clone():
	_plugins.append(OLD_MANIFEST)
	_open(TOOLS)


func test_deleting_the_editor_folder():
	_list_the_extension()
	_open(SUPPORT + "without_tools.gd", "res://addons/aps/editor")


func _add_old_plugin():
	var manifest := FileAccess.get_file_as_string(SUPPORT + "plugin.cfg")
	_write(OLD_MANIFEST, manifest.replace("run.gd", "plugin.gd"))


## Has the library load at start-up, as in a project that was opened before.
func _list_the_extension():
	_write("res://.godot/extension_list.cfg", "res://addons/aps/aps.gdextension\n")


## Requires that the suite passes with a clean log, and removes the project.
func _open(suite: String, left_out := ""):
	_copy_folder("res://addons/aps", left_out)
	_copy_folder("res://tests/support", left_out)
	for file in SUPPORT_FILES:
		_copy(SUPPORT + file)
	_write("res://tests/editor/test_suite.gd", FileAccess.get_file_as_string(suite))
	var settings := "config_version=5\n[editor_plugins]\nenabled=%s\n"
	_write("res://project.godot", settings % var_to_str(_plugins))

	var output := []
	var arguments := ["--headless", "--editor", "--quit-after", MOST_FRAMES, "--path", _project]
	equal(OS.execute(OS.get_executable_path(), arguments, output, true), OK, "exit code:")
	var printed: String = output[0]
	check(" passed, 0 failed" in printed, printed)
	check("ERROR" not in printed and "WARNING" not in printed, printed)
	_remove(_project)


func _copy_folder(folder: String, left_out: String):
	if folder == left_out:
		return
	for file in DirAccess.get_files_at(folder):
		_copy(folder.path_join(file))
	for child in DirAccess.get_directories_at(folder):
		_copy_folder(folder.path_join(child), left_out)


func _copy(path: String):
	DirAccess.copy_absolute(path, _place_for(path))


func _write(path: String, text: String):
	FileAccess.open(_place_for(path), FileAccess.WRITE).store_string(text)


## Where a res:// path is in the other project. Makes its folder.
func _place_for(path: String) -> String:
	var place := _project.path_join(path.trim_prefix("res://"))
	DirAccess.make_dir_recursive_absolute(place.get_base_dir())
	return place


func _remove(path: String):
	var folder := DirAccess.open(path)
	folder.include_hidden = true
	for file in folder.get_files():
		folder.remove(file)
	for child in folder.get_directories():
		_remove(path.path_join(child))
	DirAccess.remove_absolute(path)
