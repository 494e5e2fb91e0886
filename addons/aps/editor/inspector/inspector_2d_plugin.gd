@tool
extends EditorInspectorPlugin
## Under a 2D node, shows the lengths of APS's resources in pixels too, and names their layers as 2D
## does. A resource serves both dimensions, so it cannot do this itself.

const PixelRow := preload("pixel_row.gd")

const UNITS: Dictionary[String, String] = {"suffix:m": "px", "suffix:m/s": "px/s"}
const LAYERS: Dictionary[PropertyHint, PropertyHint] = {
	PROPERTY_HINT_LAYERS_3D_PHYSICS: PROPERTY_HINT_LAYERS_2D_PHYSICS,
	PROPERTY_HINT_LAYERS_3D_NAVIGATION: PROPERTY_HINT_LAYERS_2D_NAVIGATION,
}


func _can_handle(object: Object) -> bool:
	return object is Resource and object.get_class().begins_with("APS") and _is_under_2d()


func _parse_property(
	object: Object,
	type: Variant.Type,
	property: String,
	hint: PropertyHint,
	hint_string: String,
	usage: int,
	wide: bool
) -> bool:
	if hint in LAYERS:
		var layers: EditorProperty = EditorInspector.instantiate_property_editor(
			object, type, property, LAYERS[hint], hint_string, usage, wide
		)
		add_property_editor(property, layers)
		return true
	for part: String in hint_string.split(","):
		if part in UNITS and type in [TYPE_FLOAT, TYPE_INT, TYPE_VECTOR3]:
			add_property_editor(property, PixelRow.new(UNITS[part]), true)
	return false


func _is_under_2d() -> bool:
	var root: Object = EditorInterface.get_inspector().get_edited_object()
	if root != null and root.is_class("MultiNodeEdit"):
		var nodes: Array[Node] = EditorInterface.get_selection().get_selected_nodes()
		return nodes.all(func(node: Node) -> bool: return node is Node2D)
	return root is Node2D
