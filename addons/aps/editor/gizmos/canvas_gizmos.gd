@tool
extends RefCounted
## Draws the gizmos of 2D nodes over the editor's 2D view, and drags their handles.

const Gizmo := preload("gizmo.gd")
const Handle := preload("handle.gd")
const Pen2D := preload("pen_2d.gd")

## How many pixels a press may miss a handle by.
const REACH: float = 9.0

var _gizmos: Array[Gizmo]
## What the mouse holds: a gizmo, a node and a handle. Empty if it holds nothing.
var _held: Array = []


func _init(gizmos: Array[Gizmo]) -> void:
	_gizmos = gizmos


func draw(overlay: Control) -> void:
	for gizmo: Gizmo in _gizmos:
		for node: Node2D in _nodes_of(gizmo):
			gizmo.draw(Pen2D.new(overlay, node, gizmo.is_in_focus(node)), node)
	var dot: Texture2D = overlay.get_theme_icon(&"EditorHandle", &"EditorIcons")
	for grip: Array in _grips():
		overlay.draw_texture(dot, Pen2D.on_screen(grip[2].position()) - dot.get_size() / 2.0)


## Returns whether the event was used.
func take(event: InputEvent) -> bool:
	if _held and not is_instance_valid(_held[1]):
		_let_go(true)
	var click: InputEventMouseButton = event as InputEventMouseButton
	if _held.is_empty():
		if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
			_held = _grip_at(click.position)
		return not _held.is_empty()
	if event is InputEventMouseMotion:
		var point: Vector2 = Pen2D.view().affine_inverse() * event.position
		_held[0].drag(_held[1], _held[2], Vector3(point.x, 1.0, point.y), Vector3.DOWN)
	elif click and click.button_index in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT]:
		_let_go(click.button_index == MOUSE_BUTTON_RIGHT)
	return event is InputEventMouse


func _let_go(cancel: bool) -> void:
	_held[0].end_drag(_held[1] if is_instance_valid(_held[1]) else null, cancel)
	_held = []


func _grip_at(point: Vector2) -> Array:
	var nearest: Array = []
	var least: float = REACH * EditorInterface.get_editor_scale()
	for grip: Array in _grips():
		var miss: float = Pen2D.on_screen(grip[2].position()).distance_to(point)
		if miss < least:
			nearest = grip
			least = miss
	return nearest


## The handles of the selected nodes, each after its gizmo and its node.
func _grips() -> Array[Array]:
	var grips: Array[Array] = []
	for node: Node in EditorInterface.get_selection().get_selected_nodes():
		for gizmo: Gizmo in _gizmos:
			if node.is_class(_class_of(gizmo)) and node.is_visible_in_tree():
				for handle: Handle in gizmo.handles_of(node):
					grips.append([gizmo, node, handle])
	return grips


func _nodes_of(gizmo: Gizmo) -> Array[Node]:
	var root: Node = EditorInterface.get_edited_scene_root()
	if root == null:
		return []
	var nodes: Array[Node] = root.find_children("*", _class_of(gizmo))
	if root.is_class(_class_of(gizmo)):
		nodes.append(root)
	# A node in a SubViewport is not in the view's coordinates.
	var is_shown: Callable = func(node: Node2D) -> bool:
		return node.is_visible_in_tree() and node.get_viewport() == root.get_viewport()
	return nodes.filter(is_shown)


func _class_of(gizmo: Gizmo) -> String:
	return gizmo._get_gizmo_name() + "2D"
