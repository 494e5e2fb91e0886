extends CanvasLayer
## The goal, the light gem, the use prompt, subtitles and the ending.

const Cans := preload("res://demo/heist/actors/cans.gd")
const Palette := preload("res://demo/common/look/palette.gd")
const Thief := preload("res://demo/heist/actors/thief.gd")

const DARK := Color("2c3654")
const LIT := Color("ffe9b0")
const LINE_TIME := 3.0

@export var thief: Thief
@export var cans: Cans

var _line_left := 0.0

@onready var _gem: CanvasItem = %Gem
@onready var _light: Label = %Light
@onready var _cans: Label = %Cans
@onready var _alarm: Label = %Alarm
@onready var _line: Label = %Line
@onready var _prompt: Label = %Prompt
@onready var _ending: Control = %Ending


func _process(delta: float) -> void:
	var light := thief.get_light()
	_gem.self_modulate = DARK.lerp(LIT, light)
	_light.text = "Lit" if light > 0.6 else "Dim" if light > 0.25 else "Dark"
	_cans.text = "Cans: %d" % cans.left
	_line_left = maxf(_line_left - delta, 0.0)
	_line.modulate.a = minf(_line_left * 3.0, 1.0)

	var usable := thief.find_usable()
	_prompt.visible = usable != null and not _ending.visible
	if usable:
		_prompt.text = "E or pad X: " + usable.prompt
		var feet := get_viewport().get_camera_3d().unproject_position(thief.global_position)
		_prompt.position = feet + Vector2(-_prompt.size.x / 2.0, 16.0)


func show_goal(goal: String) -> void:
	(%Goal as Label).text = goal


func show_alarm(is_chased: bool, is_sought: bool) -> void:
	_alarm.text = "Chased" if is_chased else "Searching" if is_sought else "All quiet"
	_alarm.self_modulate = (
		Palette.ALERT if is_chased else Palette.SEARCHING if is_sought else Palette.CALM
	)


func add_subtitle(speaker: String, words: String) -> void:
	show_notice("%s: %s" % [speaker.capitalize(), words])


func show_notice(words: String) -> void:
	_line.text = words
	_line_left = LINE_TIME


func show_ending(verdict: String, story: String, color: Color) -> void:
	(%Verdict as Label).text = verdict
	(%Verdict as Label).self_modulate = color
	(%Story as Label).text = story
	_ending.show()


func clear() -> void:
	_ending.hide()
