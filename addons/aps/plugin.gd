@tool
extends EditorPlugin
## Adds APS's tools to the editor. Perception runs whether or not the plugin is enabled.

const DebuggerPlugin := preload("editor/debugger/debugger_plugin.gd")
const Gizmos := preload("editor/gizmos/gizmos.gd")
const Templates := preload("editor/templates.gd")

var _debugger: DebuggerPlugin


func _enter_tree() -> void:
	_debugger = DebuggerPlugin.new()
	add_debugger_plugin(_debugger)
	add_child(Gizmos.new())
	Templates.install()


func _exit_tree() -> void:
	remove_debugger_plugin(_debugger)
	_debugger = null


func _disable_plugin() -> void:
	Templates.uninstall()
