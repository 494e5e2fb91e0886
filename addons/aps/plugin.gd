@tool
extends EditorPlugin
## Adds APS's tools to the editor. Perception runs whether or not the plugin is enabled.

const DebuggerPlugin := preload("editor/debugger/debugger_plugin.gd")
const Gizmos := preload("editor/gizmos/gizmos.gd")
const Templates := preload("editor/templates.gd")

var _debugger: DebuggerPlugin
var _gizmos: Gizmos


func _enter_tree() -> void:
	_debugger = DebuggerPlugin.new()
	add_debugger_plugin(_debugger)
	_gizmos = Gizmos.new()
	add_child(_gizmos)
	set_force_draw_over_forwarding_enabled()
	Templates.install()


func _exit_tree() -> void:
	remove_debugger_plugin(_debugger)
	_debugger = null


func _handles(object: Object) -> bool:
	return object is APSPerception2D or object is APSEnvironment2D


func _forward_canvas_force_draw_over_viewport(overlay: Control) -> void:
	_gizmos.canvas.draw(overlay)


func _forward_canvas_gui_input(event: InputEvent) -> bool:
	return _gizmos.canvas.take(event)


func _disable_plugin() -> void:
	Templates.uninstall()
