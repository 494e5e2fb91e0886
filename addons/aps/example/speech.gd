extends Label
## Shows what the guard says. The scene connects the guard's `bark` to this.

const LINES: Dictionary[StringName, String] = {
	&"noticed": "What was that?",
	&"investigating": "I had better look.",
	&"nothing": "Nothing here.",
	&"spotted": "There you are!",
	&"lost": "Where did you go?",
	&"evidence": "Someone has been here.",
	&"gave_up": "Back to my round.",
}


func _on_bark(line: StringName, _location: Variant) -> void:
	text = LINES[line]
