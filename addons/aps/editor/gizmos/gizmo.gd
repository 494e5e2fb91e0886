@tool
extends EditorNode3DGizmoPlugin
## The base of APS's gizmos: redraws a gizmo when its data changes, and drags handles.

const Edit := preload("edit.gd")
const Handle := preload("handle.gd")
const Pen := preload("pen.gd")

## Limits the nodes checked per frame, so a large level costs the editor no more than a small level.
const CHECKS_PER_FRAME: int = 4

## The state that each node was last drawn from, by instance id.
var _drawn: Dictionary[int, Array] = {}
var _unchecked: Array[int] = []
var _materials: Dictionary[Array, StandardMaterial3D] = {}
var _dragged: Handle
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
		var node: Node3D = instance_from_id(id)
		if node == null or not node.is_inside_tree():
			_drawn.erase(id)
		elif _drawn.get(id) != _whole_state(node):
			node.update_gizmos()


## All that the drawing depends on, other than the node's transform and the selection.
func _state(_node: Node3D) -> Array:
	return []


func _draw(_pen: Pen, _node: Node3D) -> void:
	pass


func _handles(_node: Node3D) -> Array[Handle]:
	return []


## The object that a drag should change. A gizmo may first put a copy in place, as part of the edit.
func _claim(_node: Node3D, holder: Object, _ongoing: Edit) -> Object:
	return holder


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var node: Node3D = gizmo.get_node_3d()
	if not node.is_inside_tree():
		return
	_drawn[node.get_instance_id()] = _whole_state(node)
	if not _is_drawable(node):
		return
	_draw(Pen.new(gizmo, _is_in_focus(node), _materials), node)
	var into_node: Transform3D = node.global_transform.affine_inverse()
	var handles: Array[Handle] = _handles(node)
	for id: int in handles.size():
		gizmo.add_handles([into_node * handles[id].position()], get_material("handle"), [id])


func _get_handle_name(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> String:
	return _handle(gizmo, id).label


func _get_handle_value(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> Variant:
	var value: Variant = _handle(gizmo, id).value()
	# The viewport prints this value, and 12.3 would appear as 12.3000001907349.
	return String.num(value, 2) if value is float else value


## A drag never ends if its scene is closed during the drag.
func _begin_handle_action(_gizmo: EditorNode3DGizmo, _id: int, _secondary: bool) -> void:
	_dragged = null


func _set_handle(
	gizmo: EditorNode3DGizmo, id: int, _secondary: bool, camera: Camera3D, point: Vector2
) -> void:
	var node: Node3D = gizmo.get_node_3d()
	if _dragged == null:
		_dragged = _handle(gizmo, id)
		_edit = Edit.new()
		_dragged.holder = _claim(node, _dragged.holder, _edit)
	var from: Vector3 = camera.project_ray_origin(point)
	var value: Variant = _dragged.value_under(from, camera.project_ray_normal(point))
	_edit.change(_dragged.holder, _dragged.property, value)
	node.update_gizmos()


func _commit_handle(
	gizmo: EditorNode3DGizmo, id: int, secondary: bool, restore: Variant, cancel: bool
) -> void:
	if _dragged == null:
		return
	if cancel or _get_handle_value(gizmo, id, secondary) == restore:
		_edit.cancel()
	else:
		_edit.commit("Set " + _dragged.label, gizmo.get_node_3d())
	_dragged = null
	_edit = null


func _handle(gizmo: EditorNode3DGizmo, id: int) -> Handle:
	return _dragged if _dragged != null else _handles(gizmo.get_node_3d())[id]


func _whole_state(node: Node3D) -> Array:
	return [node.global_transform, _is_in_focus(node), _state(node)] if _is_drawable(node) else []


func _is_drawable(node: Node3D) -> bool:
	return node.global_transform.is_finite() and node.global_basis.determinant() != 0.0


## Whether the node, or the guard or player that contains it, is selected.
func _is_in_focus(node: Node3D) -> bool:
	var selected: Array[Node] = EditorInterface.get_selection().get_selected_nodes()
	var root: Node = EditorInterface.get_edited_scene_root()
	for link: Node in selected:
		var is_whole: bool = link != root or link is CollisionObject3D
		if link == node or (is_whole and link.is_ancestor_of(node)):
			return true
	return false
