@tool
extends Control
## The selected AI's confidence over time, with its thresholds and signals marked.

const Table := preload("table.gd")

## Signals that are frequent, or come together with another signal, are drawn as unnamed dots.
const UNNAMED: Array[String] = [
	"ai_hear", "ai_telegraph", "ai_sight_lost", "ai_all_clear", "ai_place_changed"
]
const SECONDS_A_TICK := 10
## How near the mouse must be to a signal's line to show its tooltip, in pixels.
const REACH := 6.0

var _details := {}
var _subject := ""
var _scale := EditorInterface.get_editor_scale()


func _init() -> void:
	custom_minimum_size = Vector2(200, 140) * _scale
	clip_contents = true


func _draw() -> void:
	draw_style_box(get_theme_stylebox(&"panel", &"Tree"), Rect2(Vector2.ZERO, size))
	if _details.is_empty():
		var hint := "Run a scene with an APSPerception."
		_write(Vector2((size.x - _width_of(hint)) / 2.0, size.y / 2.0), hint, _ink(0.6))
		return
	_draw_axes()
	for subject: Dictionary in _details.subjects:
		_draw_series(subject)
	_draw_marks()


func _get_tooltip(at: Vector2) -> String:
	var lines := PackedStringArray()
	for mark: Dictionary in _marks():
		if absf(_place(mark.age, 0.0).x - at.x) <= REACH * _scale:
			var why: String = mark.why if mark.why else mark.summary
			lines.append("%s, %.1f s ago\n%s" % [mark.name, mark.age, why])
	return "\n\n".join(lines.slice(-3))


## `subject` is the id of the target or place to highlight.
func show_details(details: Dictionary, subject: String) -> void:
	_details = details
	_subject = subject
	queue_redraw()


func _draw_axes() -> void:
	var span: float = _details.span
	for age in range(0, int(span) + 1, SECONDS_A_TICK):
		draw_line(_place(age, 0.0), _place(age, 1.0), _ink(0.1))
		var text := "-%d s" % age if age > 0 else "now"
		_write(_place(age, 0.0) + Vector2(-_width_of(text) / 2.0, 15.0 * _scale), text, _ink(0.6))
	var ends := [
		{"name": "0", "level": 0.0, "color": _ink(0.6)},
		{"name": "1", "level": 1.0, "color": _ink(0.6)},
	]
	for threshold: Dictionary in ends + _details.thresholds:
		var color := Table.legible(threshold.color)
		var end := _place(0.0, threshold.level)
		draw_dashed_line(_place(span, threshold.level), end, Color(color, 0.4), 1.0, 4.0 * _scale)
		_write(end + Vector2(5, 4) * _scale, threshold.name, color)


func _draw_series(subject: Dictionary) -> void:
	var points := PackedVector2Array()
	for sample: Vector2 in subject.series:
		points.append(_place(sample.x, sample.y))
	if points.size() < 2:
		return
	var is_chosen: bool = subject.id == _subject
	var color := get_theme_color(&"accent_color", &"Editor") if is_chosen else _ink(0.3)
	draw_polyline(points, color, (2.0 if is_chosen else 1.0) * _scale, true)


## Each signal's name goes on the first line that has room.
func _draw_marks() -> void:
	var line_ends: Array[float] = [0.0, 0.0, 0.0]
	for mark: Dictionary in _marks():
		var color := Table.legible(mark.color)
		var dot := _place(mark.age, mark.confidence)
		draw_circle(dot, 3.0 * _scale, color, true, -1.0, true)
		var line := line_ends.find_custom(func(end: float) -> bool: return end < dot.x)
		if line >= 0 and mark.name not in UNNAMED:
			var text: String = mark.name.trim_prefix("ai_")
			var top := Vector2(dot.x, (5.0 + 13.0 * line) * _scale)
			draw_line(top, dot, Color(color, 0.45))
			_write(top + Vector2(3, 10) * _scale, text, color)
			line_ends[line] = dot.x + _width_of(text) + 6.0 * _scale


## The signals about the selected subject, and the signals with no subject.
func _marks() -> Array:
	var marks: Array = _details.get("marks", [])
	return marks.filter(func(mark: Dictionary) -> bool: return mark.subject in ["", _subject])


func _place(age: float, level: float) -> Vector2:
	var plot := Rect2(Vector2.ZERO, size).grow_individual(
		-22.0 * _scale, -48.0 * _scale, -58.0 * _scale, -22.0 * _scale
	)
	return plot.end - plot.size * Vector2(minf(age / _details.span, 1.0), level)


func _write(at: Vector2, text: String, color: Color) -> void:
	var font := get_theme_font(&"font", &"Label")
	draw_string(font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1.0, _font_size(), color)


func _width_of(text: String) -> float:
	var font := get_theme_font(&"font", &"Label")
	return font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1.0, _font_size()).x


func _font_size() -> int:
	return roundi(0.85 * get_theme_font_size(&"font_size", &"Label"))


func _ink(opacity: float) -> Color:
	return Color(get_theme_color(&"font_color", &"Editor"), opacity)
