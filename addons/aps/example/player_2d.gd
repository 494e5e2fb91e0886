extends CharacterBody2D
## Walks with the arrow keys.

## Pixels per second.
const SPEED: float = 128.0


func _physics_process(_delta: float) -> void:
	var stick: Vector2 = Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	velocity = stick * SPEED
	move_and_slide()
