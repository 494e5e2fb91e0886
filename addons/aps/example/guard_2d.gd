extends CharacterBody2D
## A guard who looks around, and turns to where it believes that the player is.

## Radians per second.
const TURN_SPEED: float = 0.5

@onready var perception: APSPerception2D = $APSPerception2D
@onready var speech: Label = $"../Text/Speech"


func _ready() -> void:
	perception.ai_detect.connect(_on_detect)
	perception.ai_lost.connect(_on_lost)


func _physics_process(delta: float) -> void:
	var target: Node2D = perception.get_attention_target()
	if target and perception.get_state(target) != APS.STATE_REMEMBERED:
		var toward: float = global_position.angle_to_point(
			perception.get_last_known_position(target)
		)
		rotation = rotate_toward(rotation, toward, 4.0 * TURN_SPEED * delta)
	else:
		rotation += TURN_SPEED * delta


func _on_detect(target: Node2D, _threat: APS.Threat, sense: StringName) -> void:
	speech.text = "Spotted %s by %s!" % [target.name, sense]


func _on_lost(target: Node2D, _last_known: Vector2, _predicted: Vector2, _cover: Node2D) -> void:
	# The target is null if it was freed.
	speech.text = "Where did %s go?" % target.name if target else "Nobody is there."
