@tool
extends VBoxContainer
## An APSCoverage's Record button, with its progress, the heat map's legend and the route's verdict.

const Recorder := preload("recorder.gd")

const LEGEND: Dictionary[String, float] = {"Never": 0.0, "1%": 0.01, "25%": 0.25, "Always": 1.0}

var _coverage: Node
var _recorder: Recorder
var _button: Button = Button.new()
var _progress: ProgressBar = ProgressBar.new()
var _legend: HBoxContainer = HBoxContainer.new()
var _verdict: Label = Label.new()
var _warning: Label = Label.new()


func _init(coverage: Node, recorder: Recorder) -> void:
	name = "APSCoveragePanel"
	_coverage = coverage
	_recorder = recorder
	_button.tooltip_text = "Saves the scene, and plays it off screen with no player."
	_button.pressed.connect(_on_pressed)
	_legend.tooltip_text = "How much of the time a still intruder would be seen there."
	for title: String in LEGEND:
		_legend.add_child(_swatch(title, coverage._get_heat_color(LEGEND[title])))
	for label: Label in [_verdict, _warning]:
		label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	for control: Control in [_button, _progress, _legend, _verdict, _warning]:
		add_child(control)


func _ready() -> void:
	_warning.add_theme_color_override(&"font_color", get_theme_color(&"warning_color", &"Editor"))
	_process(0)


func _process(_delta: float) -> void:
	if not is_instance_valid(_coverage):
		return
	var is_own: bool = _recorder.coverage == _coverage
	_progress.visible = is_own and _recorder.is_recording()
	_progress.value = _recorder.percent
	_button.text = "Cancel" if _progress.visible else "Record %d s" % ceili(_coverage.duration)
	_button.disabled = _recorder.is_recording() and not is_own
	_legend.visible = _coverage.data != null
	if _coverage.data == null:
		_verdict.text = "Record the scene to see where it is watched."
	elif _coverage._is_settled():
		_verdict.text = _coverage._get_verdict()[1]
	var has_failed: bool = is_own and not _recorder.problem.is_empty()
	_warning.text = _recorder.problem if has_failed else "\n".join(_coverage._get_warnings())
	_warning.visible = not _warning.text.is_empty()


func _on_pressed() -> void:
	if _recorder.is_recording():
		_recorder.cancel()
	else:
		_recorder.record.call_deferred(_coverage)


static func _swatch(title: String, color: Color) -> Label:
	var box: StyleBoxFlat = StyleBoxFlat.new()
	box.bg_color = color
	var label: Label = Label.new()
	label.text = title
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	label.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	label.add_theme_stylebox_override(&"normal", box)
	label.add_theme_color_override(&"font_color", Color.BLACK)
	return label
