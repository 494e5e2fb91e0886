@icon("../icons/detection_meter.svg")
class_name APSDetectionMeter
extends Control
## Shows the player how near an AI is to detecting them. Add the meter under a guard.
##
## A ring over the guard's head fills with [method APSPerception.get_detection_progress]. When the
## guard is off screen, the ring stays at the edge of the screen and points at the guard. A guard
## that is disabled or pooled is not shown.
## [br][br]
## Style it with a [Theme], under the type [code]APSDetectionMeter[/code]. Colours:
## [code]noticing[/code], [code]suspicious[/code], [code]detected[/code], [code]searching[/code]
## and [code]background[/code]. Constants, in pixels: [code]radius[/code] and
## [code]thickness[/code]. Also [code]font[/code] and [code]font_size[/code]. An icon with the name
## of a mood's colour replaces that mood's symbol.
## [br][br]
## In a viewport under 648 pixels high, the sizes that no theme sets shrink with it.

## The AI's state, as the meter shows it.
enum Mood {
	CALM,  ## The AI notices no target, and the meter fades out.
	NOTICING,  ## Confidence is rising, but the AI does not yet suspect.
	SUSPICIOUS,  ## The AI's target is Suspected.
	DETECTED,  ## The AI's target is Detected or Tracked.
	SEARCHING,  ## The AI's target is Lost.
}

const _FIND := preload("../parts/find.gd")
const _PIXEL_MARKS := preload("pixel_marks.gd")

const _THEME_TYPE := &"APSDetectionMeter"
const _COLORS: Dictionary[StringName, Color] = {
	&"noticing": Color("e8eef7"),
	&"suspicious": Color("ffc94d"),
	&"detected": Color("ff5a5f"),
	&"searching": Color("c792ff"),
	&"background": Color("10141fcc"),
}
const _CONSTANTS: Dictionary[StringName, int] = {&"radius": 17, &"thickness": 5}
const _EDGE_MARGIN := 44.0
# The default sizes are for a viewport of this height or more.
const _FULL_HEIGHT := 648.0
const _LEAST_SHRINK := 0.4
# Below this, smoothed edges and the default font are a blur.
const _CRISP_SHRINK := 0.75
const _MARKS: Dictionary[Mood, String] = {
	Mood.SUSPICIOUS: "?", Mood.DETECTED: "!", Mood.SEARCHING: "?"
}
const _MOODS: Dictionary[APS.State, Mood] = {
	APS.STATE_SUSPECTED: Mood.SUSPICIOUS,
	APS.STATE_DETECTED: Mood.DETECTED,
	APS.STATE_TRACKED: Mood.DETECTED,
	APS.STATE_LOST: Mood.SEARCHING,
}
# Confidence fades slowly toward 0, so the ring is hidden below this fill.
const _EMPTY := 0.05
# Beliefs change in steps, and the ring follows smoothly at this rate per second.
const _FOLLOW_RATE := 14.0
# The ring stops following once it is this close.
const _SETTLED := 0.0005
const _FADE_TIME := 0.2
const _HUGE := 1e6

## The AI to show. Empty means the nearest [APSPerception] above or beside this node.
@export var perception: APSPerception:
	get:
		return _FIND.unless_freed(perception)
	set(ai):
		perception = ai
		_stop_sleeping()
## The actor to show detection of. Empty means the actor that the AI has most confidence in.
@export var target: Node3D:
	get:
		return _FIND.unless_freed(target)
	set(actor):
		target = actor
		_has_target = actor != null
## The AI to show in 2D. Empty means the nearest [APSPerception2D] above or beside this node.
@export var perception_2d: APSPerception2D:
	get:
		return _FIND.unless_freed(perception_2d)
	set(ai):
		perception_2d = ai
		_stop_sleeping()
		if ai and is_node_ready():
			_float_over_the_level()
## In a 2D game, the actor to show detection of. Empty means the actor that the AI has most
## confidence in.
@export var target_2d: Node2D:
	get:
		return _FIND.unless_freed(target_2d)
	set(actor):
		target_2d = actor
		_has_target = actor != null
## The meter's height above the AI's eyes, in metres, also in 2D. Any value works, and negative is
## below.
@export_range(-1.0, 3.0, 0.01, "or_less", "or_greater", "suffix:m") var height := 0.8:
	set(metres):
		if _accepts("height", metres, -_HUGE):
			height = metres
## Whether the meter stays at the screen's edge, and points at the AI, while the AI is off screen.
@export var point_off_screen := true
## Pixels from the screen's edge to the meter's centre while the AI is off screen, 0 or more. The
## default shrinks with the meter in a small viewport, and any other value is used as given.
@export_range(0.0, 200.0, 1.0, "or_greater", "suffix:px") var edge_margin := _EDGE_MARGIN:
	set(pixels):
		if _accepts("edge_margin", pixels, 0.0):
			edge_margin = pixels

# Tells a freed target apart from no target.
var _has_target: bool
var _mood := Mood.CALM
# The last mood other than CALM, which the meter keeps while it fades out.
var _look := Mood.NOTICING
var _fill := 0.0
var _opacity := 0.0
var _pointer := Vector2.ZERO
# What the default sizes are multiplied by.
var _shrink := 1.0
# The AI's eyes after the last two physics ticks, and the number of the later one.
var _eyes: Array[Variant] = []
var _eyes_tick := -2


# A game's script that extends the class keeps its own _ready and _process, asleep or not.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_INTERNAL_PROCESS:
			_follow(get_process_delta_time())
		NOTIFICATION_ENTER_TREE:
			_stop_sleeping()
		NOTIFICATION_READY:
			mouse_filter = MOUSE_FILTER_IGNORE
			# Run after cameras have moved, or the meter would lag by a frame.
			process_priority = 1000
			if perception == null and perception_2d == null:
				var ai := _FIND.perception_for(self)
				perception = ai as APSPerception
				perception_2d = ai as APSPerception2D
			if perception_2d:
				_float_over_the_level()
		# A pooled guard's meter stops processing, so it cannot fade out.
		NOTIFICATION_DISABLED, NOTIFICATION_EXIT_TREE:
			_mood = Mood.CALM
			_fill = 0.0
			_opacity = 0.0
			queue_redraw()


func _draw() -> void:
	if _opacity == 0.0:
		return
	var look := StringName(Mood.keys()[_look].to_lower())
	var color := _color(look)
	var radius := _constant(&"radius")
	var thickness := _constant(&"thickness")
	var middle := radius - thickness / 2.0
	var smooth := _shrink >= _CRISP_SHRINK
	draw_circle(Vector2.ZERO, radius + _shrunk(2.0), _color(&"background"), true, -1.0, smooth)
	draw_arc(Vector2.ZERO, middle, 0.0, TAU, 48, Color(color, 0.25 * color.a), thickness, smooth)
	draw_arc(Vector2.ZERO, middle, -PI / 2.0, TAU * _fill - PI / 2.0, 48, color, thickness, smooth)
	_draw_mark(look, color, radius - thickness)
	if _pointer != Vector2.ZERO:
		var base := _pointer * (radius + _shrunk(5.0))
		var wing := _pointer.orthogonal() * radius * 0.55
		var arrow := PackedVector2Array([base + wing, base + _pointer * radius * 0.8, base - wing])
		draw_primitive(arrow, [color], [])


## The mood that the meter shows now.
func get_mood() -> Mood:
	return _mood


## How full the ring is, from 0 to 1.
func get_fill() -> float:
	return _fill


## The meter's pointing direction on screen, as a unit vector, or zero if the AI is on screen.
func get_pointer() -> Vector2:
	return _pointer


## Whether the meter draws anything.
func is_showing() -> bool:
	return _opacity > 0.0


func _accepts(setting: String, value: float, least: float) -> bool:
	if value >= least and value <= _HUGE:
		return true
	var problem := "the value must be from %d to %d, not %s" % [least, _HUGE, value]
	push_error("APSDetectionMeter.%s: %s." % [setting, problem])
	return false


func _stop_sleeping() -> void:
	set_process_internal(true)


func _follow(delta: float) -> void:
	var ai: Node = perception_2d
	if ai == null:
		ai = perception
	var drawn := [_mood, _fill, _opacity, _pointer, _shrink]
	var is_live := ai != null and ai.is_inside_tree()
	var progress := 0.0
	_mood = Mood.CALM
	if is_live and ai.call(&"_is_in_play"):
		progress = _read(ai, target_2d as Node if target_2d else target)
	if _mood != Mood.CALM:
		_look = _mood
	var was_showing := is_showing()
	_fill = lerpf(_fill, progress, 1.0 - exp(-_FOLLOW_RATE * delta))
	if absf(_fill - progress) < _SETTLED:
		_fill = progress
	_opacity = move_toward(_opacity, float(_mood != Mood.CALM), delta / _FADE_TIME)
	if is_showing() and not (is_live and _place(ai)):
		_opacity = 0.0
	if (was_showing or is_showing()) and drawn != [_mood, _fill, _opacity, _pointer, _shrink]:
		queue_redraw()
	if _fill == 0.0 and _opacity == 0.0 and _FIND.lets_sleep(ai, self):
		set_process_internal(false)


# In 2D the meter would otherwise turn, flip and darken with its guard.
func _float_over_the_level() -> void:
	top_level = true
	if z_index == 0:
		z_index = 100
	if material == null:
		var unlit := CanvasItemMaterial.new()
		unlit.light_mode = CanvasItemMaterial.LIGHT_MODE_UNSHADED
		material = unlit


# Sets the mood, and returns how full the ring should be.
func _read(ai: Node, actor: Node) -> float:
	if _has_target and actor == null:
		return 0.0
	var progress: float = (
		ai.get_detection_progress_of(actor) if actor else ai.get_detection_progress()
	)
	var subject: Node = actor if actor else ai.get_attention_target()
	var state: APS.State = ai.get_state(subject) if subject else APS.STATE_UNDETECTED
	var is_noticing := progress > _EMPTY and state != APS.STATE_REMEMBERED
	_mood = _MOODS.get(state, Mood.NOTICING if is_noticing else Mood.CALM)
	return progress


# Physics interpolation draws a guard part way through its last move.
func _as_drawn(eyes: Variant) -> Variant:
	if not get_tree().physics_interpolation:
		return eyes
	var ticks := Engine.get_physics_frames() - _eyes_tick
	_eyes = [_eyes[ticks] if ticks < 2 and typeof(_eyes[0]) == typeof(eyes) else eyes, eyes]
	_eyes_tick += ticks
	return lerp(_eyes[0], eyes, Engine.get_physics_interpolation_fraction())


# Moves the meter to the AI or to the screen's edge, and returns whether it may be shown there.
func _place(ai: Node) -> bool:
	var viewport := get_viewport()
	var screen := viewport.get_visible_rect()
	_shrink = clampf(screen.size.y / _FULL_HEIGHT, _LEAST_SHRINK, 1.0)
	var reach := (screen.size / 2.0 - Vector2.ONE * _margin()).maxf(1.0)
	var camera := viewport.get_camera_3d()
	var offset: Vector2
	var is_in_front := true
	if ai is APSPerception2D:
		var lift: float = height * APS.get_pixels_per_metre()
		var eyes := (ai as APSPerception2D).get_eye_view_point().origin
		var point: Vector2 = _as_drawn(eyes) + Vector2.UP * lift
		offset = (ai as APSPerception2D).get_canvas_transform() * point - screen.get_center()
		# Small sprites shrink more than the ring does, and it would cover their heads.
		offset.y -= _constant(&"radius") * (1.0 - _shrink)
		# The ring keeps its size on screen as the camera zooms.
		scale = Vector2.ONE / get_canvas_transform().get_scale()
	elif camera:
		var eyes := (ai as APSPerception).get_eye_view_point().origin
		var point: Vector3 = _as_drawn(eyes) + Vector3.UP * height
		is_in_front = not camera.is_position_behind(point)
		# An AI behind the camera is shown at the bottom, as on a radar.
		var local := camera.to_local(point)
		offset = Vector2(local.x, maxf(local.z, 0.001))
		if is_in_front:
			offset = camera.unproject_position(point) - screen.get_center()
	else:
		return false
	var is_in_view := is_in_front and screen.has_point(screen.get_center() + offset)
	_pointer = Vector2.ZERO if is_in_view else offset.normalized()
	var overshoot := maxf(absf(offset.x) / reach.x, absf(offset.y) / reach.y)
	if point_off_screen and (overshoot > 1.0 or not is_in_view):
		offset /= overshoot
	global_position = get_canvas_transform().affine_inverse() * (screen.get_center() + offset)
	return is_in_view or point_off_screen


func _draw_mark(look: StringName, color: Color, radius: float) -> void:
	if has_theme_icon(look, _THEME_TYPE):
		var box := Rect2(Vector2.ZERO, Vector2.ZERO).grow(radius * 0.75)
		draw_texture_rect(get_theme_icon(look, _THEME_TYPE), box, false, Color(1, 1, 1, _opacity))
		return
	var mark: String = _MARKS.get(_look, "")
	var font := get_theme_font(&"font", _THEME_TYPE)
	var font_size := get_theme_font_size(&"font_size", _THEME_TYPE)
	if not _is_themed(Theme.DATA_TYPE_FONT_SIZE, &"font_size"):
		font_size = int(_shrunk(font_size))
		if _shrink < _CRISP_SHRINK and not _is_themed(Theme.DATA_TYPE_FONT, &"font"):
			_PIXEL_MARKS.draw(self, mark, radius, color)
			return
	var baseline := (font.get_ascent(font_size) - font.get_descent(font_size)) / 2.0
	var at := Vector2(
		-font.get_string_size(mark, HORIZONTAL_ALIGNMENT_LEFT, -1.0, font_size).x / 2.0, baseline
	)
	if _shrink >= _CRISP_SHRINK:
		draw_string_outline(font, at, mark, HORIZONTAL_ALIGNMENT_LEFT, -1.0, font_size, 2, color)
	draw_string(font, at, mark, HORIZONTAL_ALIGNMENT_LEFT, -1.0, font_size, color)


func _color(item: StringName) -> Color:
	var is_themed := has_theme_color(item, _THEME_TYPE)
	var color := get_theme_color(item, _THEME_TYPE) if is_themed else _COLORS[item]
	return Color(color, color.a * _opacity)


func _constant(item: StringName) -> float:
	if has_theme_constant(item, _THEME_TYPE):
		return get_theme_constant(item, _THEME_TYPE)
	return _shrunk(_CONSTANTS[item])


func _shrunk(pixels: float) -> float:
	return roundf(pixels * _shrink)


func _margin() -> float:
	if edge_margin != _EDGE_MARGIN:
		return edge_margin
	# A ring that a theme keeps large still needs the room.
	return roundf(edge_margin * clampf(_constant(&"radius") / _CONSTANTS[&"radius"], _shrink, 1.0))


# has_theme_font and has_theme_font_size are always true, since Godot's own theme has defaults.
func _is_themed(kind: Theme.DataType, item: StringName) -> bool:
	var themes: Array[Theme] = [ThemeDB.get_project_theme()]
	var node: Node = self
	while node is Control or node is Window:
		themes.append(node.get(&"theme"))
		node = node.get_parent()
	return themes.any(
		func(own: Theme) -> bool: return own != null and own.has_theme_item(kind, item, _THEME_TYPE)
	)
