@tool
extends RefCounted
## Offers the scripts in templates/ in the editor's script dialog.
##
## The dialog reads templates only from one project folder, so a menu item copies the scripts there.

const FILES: Dictionary[String, String] = {
	"APSCustomSense": "custom_sense.gd",
	"APSEqsCustomTest": "custom_test.gd",
	"APSEqsCustomGenerator": "custom_generator.gd",
}
const SOURCES: String = "res://addons/aps/editor/templates"


## Adds only the missing templates, so that a project's edits are kept.
static func install() -> void:
	var folder: String = ProjectSettings.get_setting("editor/script/templates_search_path")
	var toaster: EditorToaster = EditorInterface.get_editor_toaster()
	for base: String in FILES:
		var path: String = folder.path_join(base).path_join(FILES[base])
		if not FileAccess.file_exists(path) and not _add(path, _text_of(base)):
			toaster.push_toast("Cannot write %s." % path, EditorToaster.SEVERITY_ERROR)
			return
	toaster.push_toast("New Script now offers the APS templates, which are in %s." % folder)


static func _add(path: String, text: String) -> bool:
	var folder: String = path.get_base_dir()
	return (
		DirAccess.make_dir_recursive_absolute(folder) == OK
		# A template is not a valid script until the dialog has filled it in.
		and _write(folder.path_join(".gdignore"), "")
		and _write(path, text)
	)


## The class name is what lists a script in the inspector's menu of new resources.
static func _text_of(base: String) -> String:
	var source: String = FileAccess.get_file_as_string(SOURCES.path_join(FILES[base]))
	return source.replace("extends " + base, "class_name _CLASS_\nextends _BASE_")


static func _write(path: String, text: String) -> bool:
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	return file != null and file.store_string(text)
