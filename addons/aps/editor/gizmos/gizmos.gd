@tool
extends Node
## Keeps APS's gizmos registered and up to date while this node is a child of the plugin.

const CanvasGizmos := preload("canvas_gizmos.gd")
const Gizmo := preload("gizmo.gd")
const KINDS: Array[GDScript] = [
	preload("perception_gizmo.gd"),
	preload("guard_gizmo.gd"),
	preload("target_gizmo.gd"),
	preload("environment_gizmo.gd"),
	preload("cover_point_gizmo.gd"),
	preload("hiding_spot_gizmo.gd"),
	preload("smart_object_gizmo.gd"),
]

var _gizmos: Array[Gizmo] = []

## The plugin passes the 2D view's drawing and input on to this.
@onready var canvas: CanvasGizmos = CanvasGizmos.new(_gizmos)


func _ready() -> void:
	# The settings say whether the 2D view is isometric.
	ProjectSettings.settings_changed.connect((get_parent() as EditorPlugin).update_overlays)


func _enter_tree() -> void:
	for kind: GDScript in KINDS:
		_gizmos.append(kind.new())
		(get_parent() as EditorPlugin).add_node_3d_gizmo_plugin(_gizmos.back())
		_gizmos.back().canvas_changed.connect((get_parent() as EditorPlugin).update_overlays)


func _exit_tree() -> void:
	for gizmo: Gizmo in _gizmos:
		(get_parent() as EditorPlugin).remove_node_3d_gizmo_plugin(gizmo)
	_gizmos.clear()


func _process(_delta: float) -> void:
	for gizmo: Gizmo in _gizmos:
		gizmo.redraw_stale()
