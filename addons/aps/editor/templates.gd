@tool
extends RefCounted
## Offers the scripts in templates/ in the editor's script dialog.
##
## The dialog reads templates only from one project folder, so the scripts are copied there.

const FILES: Dictionary[String, String] = {
	"APSCustomSense": "custom_sense.gd",
	"APSEqsCustomTest": "custom_test.gd",
	"APSEqsCustomGenerator": "custom_generator.gd",
}
const SOURCES: String = "res://addons/aps/editor/templates"


## Adds only the missing templates, so that a project's edits are kept.
static func install() -> void:
	for base: String in FILES:
		var path: String = _path_of(base)
		var folder: String = path.get_base_dir()
		if not FileAccess.file_exists(path) and DirAccess.make_dir_recursive_absolute(folder) == OK:
			# A template is not a valid script until the dialog has filled it in.
			_write(folder.path_join(".gdignore"), "")
			_write(path, _text_of(base))


## Removes the unedited templates, and the folders that this leaves empty.
static func uninstall() -> void:
	for base: String in FILES:
		var path: String = _path_of(base)
		if (
			not FileAccess.file_exists(path)
			or FileAccess.get_file_as_string(path) != _text_of(base)
		):
			continue
		DirAccess.remove_absolute(path)
		var folder: String = path.get_base_dir()
		if Array(DirAccess.get_files_at(folder)).all(
			func(file: String) -> bool: return file == ".gdignore"
		):
			DirAccess.remove_absolute(folder.path_join(".gdignore"))
			# Both calls fail, as intended, on a folder that is not empty.
			DirAccess.remove_absolute(folder)
			DirAccess.remove_absolute(folder.get_base_dir())


static func _path_of(base: String) -> String:
	var folder: String = ProjectSettings.get_setting("editor/script/templates_search_path")
	return folder.path_join(base).path_join(FILES[base])


## The class name is what lists a script in the inspector's menu of new resources.
static func _text_of(base: String) -> String:
	var source: String = FileAccess.get_file_as_string(SOURCES.path_join(FILES[base]))
	return source.replace("extends " + base, "class_name _CLASS_\nextends _BASE_")


static func _write(path: String, text: String) -> void:
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if file != null:
		file.store_string(text)
