extends CharacterBody3D
## Walks, sprints and crouches. Its APSTarget child is all that a guard needs to perceive it.

const WALK_SPEED := 2.6
const SPRINT_SPEED := 5.5
const CROUCH_SPEED := 1.7
const ACCELERATION := 30.0
const STANDING_HEIGHT := 1.8
const CROUCHED_HEIGHT := 1.0
## Metres of height gained or lost in a second.
const DUCK_SPEED := 6.0

var is_crouched := false

@onready var _shape: CollisionShape3D = $Shape
@onready var _capsule: CapsuleShape3D = _shape.shape
@onready var _figure: Node3D = $Figure
@onready var _body: Node3D = $Figure/Body
@onready var _head: Node3D = $Figure/Head


func _physics_process(delta: float) -> void:
	is_crouched = Input.is_action_pressed(&"crouch")
	_fit_height(delta)

	var stick := Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")
	var wanted := Vector3(stick.x, 0.0, stick.y) * _top_speed()
	velocity = velocity.move_toward(wanted, ACCELERATION * delta)
	move_and_slide()
	if stick != Vector2.ZERO:
		var heading := atan2(-stick.x, -stick.y)
		_figure.rotation.y = rotate_toward(_figure.rotation.y, heading, 12.0 * delta)


## APSTarget calls this while its stance is Auto.
func get_aps_stance() -> APS.Stance:
	return APS.STANCE_CROUCHED if is_crouched else APS.STANCE_STANDING


## The direction that the player last walked, as a unit vector.
func get_facing() -> Vector3:
	return -_figure.global_basis.z


func _top_speed() -> float:
	if is_crouched:
		return CROUCH_SPEED
	return SPRINT_SPEED if Input.is_action_pressed(&"sprint") else WALK_SPEED


# APS fits the points that vision checks to the capsule, so shrinking the capsule hides the player.
func _fit_height(delta: float) -> void:
	var wanted := CROUCHED_HEIGHT if is_crouched else STANDING_HEIGHT
	if is_equal_approx(_capsule.height, wanted):
		return
	var height := move_toward(_capsule.height, wanted, DUCK_SPEED * delta)
	var drop := STANDING_HEIGHT - height
	_capsule.height = height
	_shape.position.y = height / 2.0
	_body.scale.y = 1.0 - 0.7 * drop
	_body.position.y = 0.65 * _body.scale.y
	_head.position.y = 1.53 - drop
