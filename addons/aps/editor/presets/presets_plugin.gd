@tool
extends EditorInspectorPlugin
## Puts a menu of presets above each field that holds a profile.

const PresetMenu := preload("preset_menu.gd")

## Where the presets of each class are.
const FOLDERS: Dictionary[String, String] = {
	"APSProfile": "res://addons/aps/presets",
	"APSEqsProfile": "res://addons/aps/presets/queries",
}


# A running game's objects are left out: the debugger can send them only a resource that has a file.
func _can_handle(object: Object) -> bool:
	return object is Node or object is Resource or object.is_class("MultiNodeEdit")


func _parse_property(
	_object: Object,
	_type: Variant.Type,
	property: String,
	hint: PropertyHint,
	hint_string: String,
	_usage: int,
	_wide: bool
) -> bool:
	if hint == PROPERTY_HINT_RESOURCE_TYPE and hint_string in FOLDERS:
		add_property_editor(property, PresetMenu.new(FOLDERS[hint_string]), false, "Preset")
	return false
