extends CharacterBody2D
## Walks with the left and right arrow keys, and jumps with the up arrow.

## Pixels per second.
const SPEED: float = 128.0
const JUMP_SPEED: float = 460.0


func _physics_process(delta: float) -> void:
	velocity += get_gravity() * delta
	velocity.x = Input.get_axis(&"ui_left", &"ui_right") * SPEED
	if is_on_floor() and Input.is_action_pressed(&"ui_up"):
		velocity.y = -JUMP_SPEED
	move_and_slide()
