@tool
extends EditorPlugin
## Adds APS's tools to the editor. The library attaches this script to a plugin of its own.
##
## Nothing here is preloaded, so that this script still compiles if a project deletes editor/.

const TEMPLATES_ITEM: String = "Add APS Script Templates"

var _coverage: EditorInspectorPlugin = _tool("coverage/coverage_plugin.gd").new()
var _debugger: EditorDebuggerPlugin = _tool("debugger/debugger_plugin.gd").new()
var _gizmos: Node = _tool("gizmos/gizmos.gd").new()
var _inspector_2d: EditorInspectorPlugin = _tool("inspector/inspector_2d_plugin.gd").new()
var _presets: EditorInspectorPlugin = _tool("presets/presets_plugin.gd").new()


# The plugin is in the tree before it gets this script, so _enter_tree would never run.
func _init() -> void:
	add_debugger_plugin(_debugger)
	add_inspector_plugin(_coverage)
	add_inspector_plugin(_inspector_2d)
	add_inspector_plugin(_presets)
	add_child(_coverage.recorder)
	add_child(_gizmos)
	set_force_draw_over_forwarding_enabled()
	add_tool_menu_item(TEMPLATES_ITEM, func() -> void: _tool("templates.gd").install())


func _exit_tree() -> void:
	remove_debugger_plugin(_debugger)
	remove_inspector_plugin(_coverage)
	remove_inspector_plugin(_inspector_2d)
	remove_inspector_plugin(_presets)
	remove_tool_menu_item(TEMPLATES_ITEM)


func _handles(object: Object) -> bool:
	return object is APSPerception2D or object is APSEnvironment2D


func _forward_canvas_force_draw_over_viewport(overlay: Control) -> void:
	_gizmos.canvas.draw(overlay)


func _forward_canvas_gui_input(event: InputEvent) -> bool:
	return _gizmos.canvas.take(event)


static func _tool(path: String) -> GDScript:
	return load("res://addons/aps/editor".path_join(path))
