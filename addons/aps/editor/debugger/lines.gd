@tool
extends "table.gd"
## Lines that each have a subject, a heading and a text: the selected AI's memories, or its squads.


func _init(title: String) -> void:
	super(title, 3)
	hide_folding = true
	fix_width(0, 130.0)
	fix_width(1, 110.0)


func show_lines(lines: Array) -> void:
	var rows := rows_for(get_root(), lines, "id")
	for index in rows.size():
		var line: Dictionary = lines[index]
		write(rows[index], [line.subject, line.heading, line.text])
