@tool
extends EditorProperty
## A row under a length or a speed in metres, which gives it in pixels.

var _unit: String
var _text: Label = Label.new()


func _init(unit: String) -> void:
	_unit = unit
	_text.clip_text = true
	add_child(_text)


# The inspector sets the label and read_only after _init.
func _ready() -> void:
	label = ""
	selectable = false
	# This hides a second revert arrow.
	read_only = true
	_text.add_theme_color_override(
		&"font_color", get_theme_color(&"readonly_color", &"EditorProperty")
	)


# The inspector does not update a property's other rows while it is dragged.
func _process(_delta: float) -> void:
	if is_visible_in_tree():
		_update_property()


func _update_property() -> void:
	var resource: Object = get_edited_object()
	var metres: Variant = resource.get(get_edited_property()) if resource else null
	if metres is Vector3:
		_text.text = "%s, %s %s" % [_pixels(metres.x), _pixels(metres.z), _unit]
	elif metres != null:
		_text.text = "%s %s" % [_pixels(metres), _unit]


func _pixels(metres: float) -> String:
	return String.num(metres * APS.get_pixels_per_metre(), 1).trim_suffix(".0")
