@tool
extends "table.gd"
## Lists every AI in the game, with the state of its highest-confidence belief and its guard's task.

var _filter := ""


func _init() -> void:
	super("AIs", 2)
	hide_folding = true
	fix_width(1, 108.0)


func show_ais(ais: Array) -> void:
	var rows := rows_for(get_root(), ais, "id")
	for index in rows.size():
		var ai: Dictionary = ais[index]
		write(rows[index], [ai.name, ai.state])
		rows[index].set_tooltip_text(0, ai.path)
		rows[index].set_custom_color(1, legible(ai.color))
		_show_task(rows[index], ai)
	set_filter(_filter)
	keep_a_selection()


## Shows only the AIs whose name, state or task contains this text.
func set_filter(text: String) -> void:
	_filter = text
	for row in get_root().get_children():
		var task: String = row.get_child(0).get_metadata(0) if row.get_child_count() > 0 else ""
		var words := " ".join([row.get_text(0), row.get_text(1), task])
		row.visible = text.is_empty() or words.containsn(text)


# The task has a row of its own, since the list is too narrow for another column.
func _show_task(parent: TreeItem, ai: Dictionary) -> void:
	if ai.task.is_empty():
		rows_for(parent, [], "task")
		return
	# One row serves every task, so that it stays selected.
	var row := parent.get_child(0) if parent.get_child_count() > 0 else parent.create_child()
	row.set_metadata(0, ai.task)
	row.set_expand_right(0, true)
	row.set_custom_color(0, get_theme_color(&"font_readonly_color", &"Editor"))
	write(row, ["%s: %s" % [ai.task, ai.why]])
