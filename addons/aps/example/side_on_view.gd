extends Node2D
## Makes the 2D view side-on while this scene runs. A game sets it once, in the project settings.

const SETTING: String = "aps/2d/view"
const SIDE_ON: int = 1

var _before: int


func _enter_tree() -> void:
	_before = ProjectSettings.get_setting(SETTING, 0)
	ProjectSettings.set_setting(SETTING, SIDE_ON)


func _exit_tree() -> void:
	ProjectSettings.set_setting(SETTING, _before)
