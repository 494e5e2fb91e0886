@tool
extends EditorProperty
## Lists the presets in a folder, and sets its property to a copy of the one that is picked.

var _folder: String
var _button: MenuButton = MenuButton.new()


func _init(folder: String) -> void:
	_folder = folder
	_button.text = "Copy a Preset"
	_button.flat = false
	_button.clip_text = true
	_button.focus_mode = Control.FOCUS_ALL
	_button.tooltip_text = "Replaces the profile with a copy of a preset, which you can edit."
	_button.about_to_popup.connect(_list)
	_button.get_popup().index_pressed.connect(_pick)
	add_child(_button)
	add_focusable(_button)


func _ready() -> void:
	_button.icon = get_theme_icon(&"GuiDropdown", &"EditorIcons")
	_button.icon_alignment = HORIZONTAL_ALIGNMENT_RIGHT


func _set_read_only(is_locked: bool) -> void:
	_button.disabled = is_locked


func _list() -> void:
	var menu: PopupMenu = _button.get_popup()
	menu.clear()
	for file: String in ResourceLoader.list_directory(_folder):
		if file.get_extension() == "tres":
			menu.add_item(file.get_basename().capitalize())
			menu.set_item_metadata(-1, _folder.path_join(file))


func _pick(index: int) -> void:
	var menu: PopupMenu = _button.get_popup()
	var preset: Resource = load(menu.get_item_metadata(index))
	# Parts with files of their own are copied too, since an update overwrites those files.
	var copy: Resource = preset.duplicate_deep(Resource.DEEP_DUPLICATE_ALL)
	copy.resource_name = menu.get_item_text(index)
	emit_changed(get_edited_property(), copy)
