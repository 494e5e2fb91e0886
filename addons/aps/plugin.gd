@tool
extends EditorPlugin
## Adds APS's tools to the editor. Perception runs whether it is on or off.

const DebuggerPlugin := preload("editor/debugger/debugger_plugin.gd")

var _debugger: DebuggerPlugin


func _enter_tree() -> void:
	_debugger = DebuggerPlugin.new()
	add_debugger_plugin(_debugger)


func _exit_tree() -> void:
	remove_debugger_plugin(_debugger)
	_debugger = null
