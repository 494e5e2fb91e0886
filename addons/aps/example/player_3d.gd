extends CharacterBody3D
## Walks with the arrow keys.

## Metres per second.
const SPEED: float = 4.0


func _physics_process(_delta: float) -> void:
	var stick: Vector2 = Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	velocity = Vector3(stick.x, 0.0, stick.y) * SPEED
	move_and_slide()
