extends Camera3D
## Keeps the whole room in view and leans a little toward the player.

@export var subject: Node3D
## The share of the subject's sideways movement that the camera follows.
@export_range(0.0, 1.0) var follow := 0.05

@onready var _home := position


func _process(delta: float) -> void:
	position.x = lerpf(position.x, _home.x + subject.position.x * follow, 1.0 - exp(-3.0 * delta))
