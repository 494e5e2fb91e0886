@tool
extends RefCounted
## Finds a sense that a drag may change.
##
## The built-in profile has no file, an update overwrites the presets, and a resource inside another
## scene is not saved with this scene. In these cases a drag changes a copy.

const Edit := preload("edit.gd")

const PRESETS: String = "res://addons/aps/presets/"
const SLOTS: Array[StringName] = [&"vision", &"hearing", &"smell", &"vibration", &"echolocation"]


## Returns the sense, or the copy that the edit has put in its place in the profile.
static func claim(node: Node, profile: APSProfile, sense: Resource, edit: Edit) -> Resource:
	if node.profile != null and _is_editable(sense):
		return sense
	var slot: int = SLOTS.find_custom(
		func(key: StringName) -> bool: return profile.get(key) == sense
	)
	var index: int = profile.custom_senses.find(sense) if slot < 0 else -1
	if node.profile == null or not _is_editable(profile):
		var source: String = _file_of(profile).get_file() if node.profile else "the built-in guard"
		edit.mention("%s now has its own profile, copied from %s." % [node.name, source])
		profile = profile.duplicate(true)
		edit.change(node, &"profile", profile)
	else:
		edit.mention(
			"The profile now has its own sense, copied from %s." % _file_of(sense).get_file()
		)

	var copy: Resource = sense.duplicate(true)
	if slot >= 0:
		edit.change(profile, SLOTS[slot], copy)
	else:
		var senses: Array[APSCustomSense] = profile.custom_senses.duplicate()
		senses[index] = copy
		edit.change(profile, &"custom_senses", senses)
	return copy


static func _is_editable(resource: Resource) -> bool:
	var file: String = _file_of(resource)
	if file.is_empty() or file == EditorInterface.get_edited_scene_root().scene_file_path:
		return true
	return file.get_extension() in ["tres", "res"] and not file.begins_with(PRESETS)


static func _file_of(resource: Resource) -> String:
	return resource.resource_path.get_slice("::", 0)
