extends SceneTree
## Compiles the scripts named on the command line, with untyped declarations as errors, and also
## everything that Godot warns of by default.
##
## The settings change in memory only, so an interrupted run leaves nothing in the project.

const WARNINGS: String = "debug/gdscript/warnings/"
const AS_WARNING: int = 1
const AS_ERROR: int = 2


# Runs before autoloads compile, so they are held to the same rule.
func _init() -> void:
	ProjectSettings.set_setting(WARNINGS + "enable", true)
	for setting: Dictionary in ProjectSettings.get_property_list():
		var is_level: bool = setting.name.begins_with(WARNINGS) and setting.type == TYPE_INT
		if is_level and ProjectSettings.get_setting(setting.name) == AS_WARNING:
			ProjectSettings.set_setting(setting.name, AS_ERROR)
	ProjectSettings.set_setting(WARNINGS + "untyped_declaration", AS_ERROR)
	# Godot exempts addons/ by the first of these in 4.5, and by the second from 4.6.
	ProjectSettings.set_setting(WARNINGS + "exclude_addons", false)
	ProjectSettings.set_setting(WARNINGS + "directory_rules", {})
	# The parser keeps a copy of the settings, and would hear of the change only a frame later.
	ProjectSettings.settings_changed.emit()


func _initialize() -> void:
	var paths: PackedStringArray = OS.get_cmdline_user_args()
	for path: String in paths:
		if not _rejects_untyped_code(path.get_base_dir()):
			push_error("This Godot lets untyped code through beside %s." % path)
		# Godot logs whatever is wrong, and the caller judges the log.
		load("res://" + path)
	print("%d scripts checked" % paths.size())
	quit()


## Guards against a Godot that renames the settings again, which would pass every script.
func _rejects_untyped_code(folder: String) -> bool:
	var probe: GDScript = GDScript.new()
	probe.resource_path = "res://%s/untyped_probe_%d.gd" % [folder, probe.get_instance_id()]
	probe.source_code = "var untyped = 1\n"
	Engine.print_error_messages = false
	var result: Error = probe.reload()
	Engine.print_error_messages = true
	return result == ERR_PARSE_ERROR
