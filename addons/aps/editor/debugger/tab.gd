@tool
extends HSplitContainer
## The Debugger's APS tab. While visible, it asks the game for a report several times a second.

signal asked(ai: int, is_drawn: bool)

const AiList := preload("ai_list.gd")
const Beliefs := preload("beliefs.gd")
const Graph := preload("graph.gd")
const Lines := preload("lines.gd")
const Signals := preload("signals.gd")

const ASK_INTERVAL := 0.15

var ai_list := AiList.new()
var beliefs := Beliefs.new()
var signals := Signals.new()
var memories := Lines.new("Memories")
var squads := Lines.new("Squads")
var graph := Graph.new()
var hold_button := Button.new()
var draw_button := Button.new()

var _timer := Timer.new()
var _report := {}
var _details := {}
var _is_connected := false
# Keeps requests from piling up while the game is too busy to answer.
var _is_waiting := false


func _init() -> void:
	name = "APS"
	add_child(_make_sidebar())
	var pages := TabContainer.new()
	pages.theme_type_variation = &"TabContainerOdd"
	for page: Tree in [beliefs, signals, memories, squads]:
		pages.add_child(page)
	var right := HSplitContainer.new()
	for half: Control in [pages, graph]:
		half.size_flags_horizontal = SIZE_EXPAND_FILL
		right.add_child(half)
	pages.size_flags_stretch_ratio = 1.9
	right.size_flags_horizontal = SIZE_EXPAND_FILL
	add_child(right)

	_timer.wait_time = ASK_INTERVAL
	_timer.autostart = true
	_timer.timeout.connect(_on_timeout)
	add_child(_timer)
	ai_list.item_selected.connect(_on_ai_selected)
	beliefs.item_selected.connect(_show_graph)
	draw_button.pressed.connect(_ask)
	reset()


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		hold_button.icon = get_theme_icon(&"Pause", &"EditorIcons")
		draw_button.icon = get_theme_icon(&"GuiVisibilityVisible", &"EditorIcons")
		_refresh.call_deferred()


## Clears the data from the last run of the game.
func reset() -> void:
	hold_button.button_pressed = false
	show_report({"ais": [], "selected": {}})


## Called when the game starts to use APS, and so can answer requests.
func begin() -> void:
	_is_connected = true
	_is_waiting = false


## Called when the game ends. The last report stays visible.
func end() -> void:
	_is_connected = false


func show_report(report: Dictionary) -> void:
	_is_waiting = false
	# A paused view changes only to show another AI.
	if hold_button.button_pressed and report.selected.get("id") == _details.get("id"):
		return
	_report = report
	_refresh()


func _refresh() -> void:
	ai_list.show_ais(_report.ais)
	_show_details()


func _show_details() -> void:
	# Once the game is over, no report will come about another AI.
	var is_chosen: bool = _report.selected.get("id") == ai_list.selected_id(0)
	_details = _report.selected if is_chosen or _is_connected else {}
	beliefs.show_subjects(_details.get("subjects", []))
	signals.show_marks(_details.get("marks", []))
	memories.show_lines(_details.get("memories", []))
	squads.show_lines(_details.get("squads", []))
	_show_graph()


func _make_sidebar() -> Control:
	var filter := LineEdit.new()
	filter.placeholder_text = "Filter AIs"
	filter.clear_button_enabled = true
	filter.size_flags_horizontal = SIZE_EXPAND_FILL
	filter.text_changed.connect(ai_list.set_filter)
	hold_button.tooltip_text = "Hold this view while the game goes on."
	draw_button.tooltip_text = "Draw the selected AI in the game."
	var bar := HBoxContainer.new()
	bar.add_child(filter)
	for button: Button in [draw_button, hold_button]:
		button.toggle_mode = true
		button.theme_type_variation = &"FlatButton"
		bar.add_child(button)

	var sidebar := VBoxContainer.new()
	sidebar.custom_minimum_size.x = 230.0 * EditorInterface.get_editor_scale()
	sidebar.add_child(bar)
	sidebar.add_child(ai_list)
	return sidebar


func _on_timeout() -> void:
	if is_visible_in_tree() and not hold_button.button_pressed and not _is_waiting:
		_ask()


func _on_ai_selected() -> void:
	if _is_connected:
		_ask()
	else:
		_show_details()


func _ask() -> void:
	if _is_connected:
		_is_waiting = true
		asked.emit(ai_list.selected_id(0), draw_button.button_pressed)


func _show_graph() -> void:
	graph.show_details(_details, beliefs.selected_id(""))
