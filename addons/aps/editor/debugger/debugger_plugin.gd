@tool
extends EditorDebuggerPlugin
## Gives each debug session an APS tab, and carries messages between the tab and the game.

const Tab := preload("tab.gd")

var _tabs: Dictionary[int, Tab] = {}


func _has_capture(capture: String) -> bool:
	return capture == "aps"


func _capture(message: String, data: Array, session_id: int) -> bool:
	var tab := _tabs[session_id]
	match message:
		"aps:hello":
			tab.begin()
		"aps:report":
			tab.show_report(data[0])
		_:
			return false
	return true


func _setup_session(session_id: int) -> void:
	var session := get_session(session_id)
	var tab := Tab.new()
	tab.asked.connect(_ask.bind(session_id))
	session.started.connect(tab.reset)
	session.stopped.connect(tab.end)
	session.add_session_tab(tab)
	_tabs[session_id] = tab


func _ask(ai: int, is_drawn: bool, session_id: int) -> void:
	get_session(session_id).send_message("aps:ask", [ai, is_drawn])
