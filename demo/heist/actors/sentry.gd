extends "res://demo/common/actors/guard_body.gd"
## The looks and speech of a guard or dog in the compound. Its APSGuard decides and walks.

const Speech := preload("res://demo/heist/actors/speech.gd")

var is_ducking := false:
	set(value):
		is_ducking = value
		_trunk.scale.y = 0.6 if is_ducking else 1.0
		_trunk.position.y = _trunk_height * _trunk.scale.y
		_head.position.y = _head_height * (0.66 if is_ducking else 1.0)

@onready var brain: APSGuard = $APSGuard
@onready var _speech: Speech = $Speech
@onready var _torch: Node3D = get_node_or_null(^"Torch")
@onready var _trunk: Node3D = $Body
@onready var _head: Node3D = $Head
@onready var _trunk_height := _trunk.position.y
@onready var _head_height := _head.position.y


func _ready() -> void:
	brain.task_changed.connect(_show_task.unbind(2))
	# A load emits no task_changed.
	perception.state_loaded.connect(_show_task)
	_show_task()


func say(words: String) -> void:
	_speech.say(words, Palette.TASKS[brain.get_task()])
	get_tree().call_group(&"heist", &"overhear", name, words)


func _show_task() -> void:
	var color := Palette.TASKS[brain.get_task()]
	show_mood("", color)
	# A faint glow, so that a guard is visible in the dark.
	_coat.emission_enabled = true
	_coat.emission = color.darkened(0.55)
	if _torch:
		_torch.visible = brain.get_task() != APS.TASK_PATROL
