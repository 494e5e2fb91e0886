extends CharacterBody2D
## A guard seen from the side, who paces, and turns to whatever it suspects. Its APSPerception2D
## is under the figure, and so follows the figure's flip.

const Figure := preload("res://demo/2d/figure.gd")

const WALK_SPEED := 44.0
const CHASE_SPEED := 96.0

## How many pixels it may go to each side of its post.
@export var beat := 96.0

@onready var perception: APSPerception2D = $Figure/APSPerception2D
@onready var _figure: Figure = $Figure
@onready var _cone: APSVisionCone2D = $Figure/Cone
@onready var _post := global_position.x


func _physics_process(delta: float) -> void:
	var target := perception.get_attention_target()
	var state := perception.get_state(target) if target else APS.STATE_UNDETECTED
	var is_at_end := (global_position.x - _post) * _figure.scale.x >= beat
	var speed := 0.0
	if state in [APS.STATE_SUSPECTED, APS.STATE_DETECTED, APS.STATE_TRACKED, APS.STATE_LOST]:
		var offset := perception.get_last_known_position(target).x - global_position.x
		if absf(offset) > 12.0:
			_figure.scale.x = signf(offset)
		if state != APS.STATE_SUSPECTED and absf(offset) > 32.0 and not is_at_end:
			speed = CHASE_SPEED
	elif is_at_end:
		_figure.scale.x *= -1.0
	else:
		speed = WALK_SPEED
	_figure.coat = _cone.get_color()
	velocity = Vector2(speed * _figure.scale.x, velocity.y) + get_gravity() * delta
	move_and_slide()
