@tool
extends "table.gd"
## Lists every AI in the game, with the state of its highest-confidence belief.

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
	set_filter(_filter)
	keep_a_selection()


## Shows only the AIs whose name or state contains this text.
func set_filter(text: String) -> void:
	_filter = text
	for row in get_root().get_children():
		row.visible = text.is_empty() or (row.get_text(0) + " " + row.get_text(1)).containsn(text)
