extends Node
## A child of the player that emits a sound at each step. Faster movement is louder.

const Player := preload("res://demo/common/actors/player.gd")
const Palette := preload("res://demo/common/look/palette.gd")
const Ripple := preload("res://demo/common/marks/ripple.gd")

const STRIDE := 1.2

@export var creep: APSSoundType = preload("res://addons/aps/presets/sounds/crouched_step.tres")
@export var walk: APSSoundType = preload("res://addons/aps/presets/sounds/footstep.tres")
@export var sprint: APSSoundType = preload("res://addons/aps/presets/sounds/sprint.tres")

var _travelled := 0.0

@onready var _player: Player = get_parent()


func _physics_process(delta: float) -> void:
	var speed := _player.get_real_velocity().length()
	_travelled += speed * delta
	if _travelled < STRIDE:
		return
	_travelled = 0.0
	var step := walk
	if _player.is_crouched:
		step = creep
	elif speed > 1.2 * Player.WALK_SPEED:
		step = sprint
	APS.emit_sound(_player, step)
	Ripple.spread(self, _player.global_position, step.max_range, Palette.PLAYER)
