extends CharacterBody2D
## Sneaks about from above, or runs and jumps from the side, as its motion_mode says.

const WALK_SPEED := 84.0
const SPRINT_SPEED := 176.0
const CROUCH_SPEED := 54.0
const JUMP_SPEED := 460.0
const STRIDE := 38.0
const CREEP := preload("res://addons/aps/presets/sounds/crouched_step.tres")
const WALK := preload("res://addons/aps/presets/sounds/footstep.tres")
const SPRINT := preload("res://addons/aps/presets/sounds/sprint.tres")

var _travelled := 0.0

@onready var _figure: Node2D = $Figure


func _physics_process(delta: float) -> void:
	var speed := WALK_SPEED
	var step := WALK
	if get_aps_stance() == APS.STANCE_CROUCHED:
		speed = CROUCH_SPEED
		step = CREEP
	elif Input.is_action_pressed(&"sprint"):
		speed = SPRINT_SPEED
		step = SPRINT
	var stick := Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")
	if motion_mode == MOTION_MODE_FLOATING:
		velocity = stick * speed
		if stick:
			_figure.rotation = rotate_toward(_figure.rotation, stick.angle(), 12.0 * delta)
	else:
		velocity = Vector2(stick.x * speed, velocity.y) + get_gravity() * delta
		if stick.x:
			_figure.scale.x = signf(stick.x)
	move_and_slide()

	if motion_mode == MOTION_MODE_FLOATING or is_on_floor():
		_travelled += get_position_delta().length()
	if _travelled >= STRIDE:
		_travelled = 0.0
		APS.emit_sound(self, step)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"act") and is_on_floor():
		velocity.y = -JUMP_SPEED


## APSTarget2D calls this while its stance is Auto.
func get_aps_stance() -> APS.Stance:
	return APS.STANCE_CROUCHED if Input.is_action_pressed(&"crouch") else APS.STANCE_STANDING
