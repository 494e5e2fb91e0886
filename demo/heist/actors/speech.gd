extends Label3D
## Speech text over an actor's head, which fades after a moment.

const SECONDS := 2.4
const FADE_TIME := 0.3

var _time_left := 0.0


func _process(delta: float) -> void:
	_time_left = maxf(_time_left - delta, 0.0)
	visible = _time_left > 0.0
	modulate.a = minf(_time_left / FADE_TIME, 1.0)
	outline_modulate.a = modulate.a


func say(words: String, color: Color) -> void:
	text = words
	modulate = color.lightened(0.3)
	_time_left = SECONDS
