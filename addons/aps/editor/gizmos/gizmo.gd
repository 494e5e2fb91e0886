@tool
extends EditorNode3DGizmoPlugin
## The base of APS's gizmos: redraws a gizmo when its data changes, and drags handles. Each serves
## the class that it is named after, and that class's 2D twin.

## A 2D node's drawing is out of date.
signal canvas_changed

const Edit := preload("edit.gd")
const Handle := preload("handle.gd")
const Lift := preload("lift.gd")
const Pen := preload("pen.gd")
const Pen3D := preload("pen_3d.gd")

## Limits the nodes checked per frame, so a large level costs the editor no more than a small level.
const CHECKS_PER_FRAME: int = 4

## The state that each node was last drawn from, by instance id.
var _drawn: Dictionary[int, Array] = {}
var _unchecked: Array[int] = []
var _materials: Dictionary[Array, StandardMaterial3D] = {}
var _dragged: Handle
var _value_before: Variant
var _edit: Edit


func _init() -> void:
	create_handle_material("handle")


## Checks the next few nodes for changes. Signals are not enough: eyes and sample points follow
## shapes, bones and resources that belong to other nodes.
func redraw_stale() -> void:
	if _unchecked.is_empty():
		_unchecked = _drawn.keys()
	for _check: int in mini(CHECKS_PER_FRAME, _unchecked.size()):
		var id: int = _unchecked.pop_back()
		var node: Node = instance_from_id(id)
		if node == null or not node.is_inside_tree():
			_drawn.erase(id)
		elif _drawn.get(id) != _whole_state(node):
			_update(node)


## Returns whether the node could be drawn.
func draw(pen: Pen, node: Node) -> bool:
	_drawn[node.get_instance_id()] = _whole_state(node)
	if _is_drawable(node):
		_draw(pen, node)
	return _is_drawable(node)


## Moves a handle to a camera ray. The first call begins an edit, which end_drag keeps or cancels.
func drag(node: Node, handle: Handle, from: Vector3, direction: Vector3) -> void:
	if _dragged == null:
		_dragged = handle
		_value_before = handle.value()
		_edit = Edit.new()
		_dragged.holder = _claim(node, _dragged.holder, _edit)
	_edit.change(_dragged.holder, _dragged.property, _dragged.value_under(from, direction))
	_update(node)


func end_drag(node: Node, cancel: bool) -> void:
	if _dragged == null:
		return
	if cancel or _shown(_dragged.value()) == _shown(_value_before):
		_edit.cancel()
	else:
		_edit.commit("Set " + _dragged.label, node)
	_dragged = null
	_edit = null


## Whether the node, or the guard or player that contains it, is selected.
func is_in_focus(node: Node) -> bool:
	var selected: Array[Node] = EditorInterface.get_selection().get_selected_nodes()
	var root: Node = EditorInterface.get_edited_scene_root()
	for link: Node in selected:
		var is_whole: bool = link != root or link is CollisionObject3D or link is CollisionObject2D
		if link == node or (is_whole and link.is_ancestor_of(node)):
			return true
	return false


## All that the drawing depends on, other than the node's transform and the selection.
func _state(_node: Node) -> Array:
	return []


func _draw(_pen: Pen, _node: Node) -> void:
	pass


func handles_of(_node: Node) -> Array[Handle]:
	return []


## The object that a drag should change. A gizmo may first put a copy in place, as part of the edit.
func _claim(_node: Node, holder: Object, _ongoing: Edit) -> Object:
	return holder


func _has_gizmo(node: Node3D) -> bool:
	return node.is_class(_get_gizmo_name())


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var node: Node3D = gizmo.get_node_3d()
	if not node.is_inside_tree() or not draw(Pen3D.new(gizmo, is_in_focus(node), _materials), node):
		return
	var into_node: Transform3D = node.global_transform.affine_inverse()
	var handles: Array[Handle] = handles_of(node)
	for id: int in handles.size():
		gizmo.add_handles([into_node * handles[id].position()], get_material("handle"), [id])


func _get_handle_name(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> String:
	return _handle(gizmo, id).label


func _get_handle_value(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> Variant:
	return _shown(_handle(gizmo, id).value())


## The viewport prints a value, and 12.3 would appear as 12.3000001907349.
func _shown(value: Variant) -> Variant:
	return String.num(value, 2) if value is float else value


## A drag never ends if its scene is closed during the drag.
func _begin_handle_action(_gizmo: EditorNode3DGizmo, _id: int, _secondary: bool) -> void:
	_dragged = null


func _set_handle(
	gizmo: EditorNode3DGizmo, id: int, _secondary: bool, camera: Camera3D, point: Vector2
) -> void:
	var node: Node3D = gizmo.get_node_3d()
	var from: Vector3 = camera.project_ray_origin(point)
	drag(node, _handle(gizmo, id), from, camera.project_ray_normal(point))


func _commit_handle(
	gizmo: EditorNode3DGizmo, _id: int, _secondary: bool, _restore: Variant, cancel: bool
) -> void:
	end_drag(gizmo.get_node_3d(), cancel)


func _handle(gizmo: EditorNode3DGizmo, id: int) -> Handle:
	return _dragged if _dragged != null else handles_of(gizmo.get_node_3d())[id]


func _whole_state(node: Node) -> Array:
	return [node.global_transform, is_in_focus(node), _state(node)] if _is_drawable(node) else []


func _is_drawable(node: Node) -> bool:
	var frame: Transform3D = Lift.transform(node.global_transform)
	return frame.is_finite() and frame.basis.determinant() != 0.0


func _update(node: Node) -> void:
	if node is Node3D:
		node.update_gizmos()
	else:
		canvas_changed.emit()
