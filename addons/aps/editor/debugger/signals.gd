@tool
extends "table.gd"
## The selected AI's recent signals, newest first. Each expands to the sense readings at that time.


func _init() -> void:
	super("Signals", 3)
	fix_width(0, 100.0)
	fix_width(1, 150.0)


func show_marks(marks: Array) -> void:
	var newest_first := marks.duplicate()
	newest_first.reverse()
	var rows := rows_for(get_root(), newest_first, "id")
	for index in rows.size():
		var mark: Dictionary = newest_first[index]
		var row := rows[index]
		write(row, ["%.1f s ago" % mark.age, mark.name, mark.summary])
		row.set_custom_color(1, legible(mark.color))
		if row.get_child_count() == 0:
			row.collapsed = true
		# Each AI numbers its own signals, so the row may still hold another AI's signal.
		for why in rows_for(row, [mark] if mark.why else [], "id"):
			why.set_text(2, mark.why)
			why.set_autowrap_mode(2, TextServer.AUTOWRAP_WORD_SMART)
