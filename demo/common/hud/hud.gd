extends CanvasLayer
## Shows one AI's belief about the player: a meter, the latest signals and an explanation.
## It also handles the restart and menu keys that it lists.

const Palette := preload("res://demo/common/look/palette.gd")

const MENU := "res://demo/menu/menu.tscn"
const SIGNAL_LINES := 4
## Signals to hide: the meter already shows them, and they would push others off the panel.
const LEFT_OUT: Array[String] = [
	"ai_state_changed", "ai_awareness_changed", "ai_attention_changed", "ai_threat_changed"
]
const STATE_LOOKS: Dictionary[int, Array] = {
	APS.STATE_UNDETECTED: ["Undetected", Palette.CALM],
	APS.STATE_SUSPECTED: ["Suspected", Palette.SUSPICIOUS],
	APS.STATE_DETECTED: ["Detected", Palette.ALERT],
	APS.STATE_TRACKED: ["Tracked", Palette.ALERT],
	APS.STATE_LOST: ["Lost", Palette.SEARCHING],
	APS.STATE_REMEMBERED: ["Remembered", Palette.CALM],
	APS.STATE_EXPIRED: ["Expired", Palette.CALM],
}

## An APSPerception or an APSPerception2D.
var _perception: Node
var _player: Node
var _lines: Array[String] = []

@onready var _meter: ProgressBar = %Meter
@onready var _fill: StyleBoxFlat = _meter.get_theme_stylebox(&"fill")
@onready var _state: Label = %State
@onready var _signals: Label = %Signals
@onready var _explanation: Label = %Explanation


func _process(delta: float) -> void:
	if not is_instance_valid(_perception):
		return
	# Beliefs update ten times a second, so the bar eases between their values.
	var progress: float = _perception.get_detection_progress()
	_meter.value = lerpf(_meter.value, progress, 1.0 - exp(-20.0 * delta))
	var look: Array = STATE_LOOKS[_perception.get_state(_player)]
	_state.text = look[0]
	_state.self_modulate = look[1]
	# Writing to a style lays the whole HUD out again, even when the colour is the same.
	if _fill.bg_color != look[1]:
		_fill.bg_color = look[1]
	_explanation.text = str(_perception.explain(_player))


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"restart"):
		get_tree().reload_current_scene()
	elif event.is_action_pressed(&"menu"):
		get_tree().change_scene_to_file(MENU)


func show_heading(title: String, hint: String, action: String) -> void:
	(%Title as Label).text = title
	(%Hint as Label).text = hint
	(%Action as Label).text = "%s: E, Space or pad X" % action if action else ""


## Shows a second meter, for a value from 0 to 1 that matters in this room.
func show_gauge(caption: String, value: float) -> void:
	(%Gauge as Control).show()
	(%GaugeCaption as Label).text = caption
	(%GaugeBar as ProgressBar).value = value


func watch(perception: Node, player: Node) -> void:
	_perception = perception
	_player = player


func add_signal_line(line: String, signal_name: String) -> void:
	if signal_name in LEFT_OUT:
		return
	_lines.append(line)
	_lines = _lines.slice(-SIGNAL_LINES)
	_signals.text = "\n".join(_lines)
