@tool
extends "table.gd"
## The selected AI's episodes, the habits that it has learned, and the game's own notes.


func _init() -> void:
	super("Memories", 3)
	hide_folding = true
	fix_width(0, 130.0)
	fix_width(1, 110.0)


func show_memories(memories: Array) -> void:
	var rows := rows_for(get_root(), memories, "id")
	for index in rows.size():
		var memory: Dictionary = memories[index]
		write(rows[index], [memory.subject, memory.heading, memory.text])
