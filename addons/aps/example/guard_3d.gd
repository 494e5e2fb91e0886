extends CharacterBody3D
## A guard who looks around, and turns to where it believes that the player is.

## Radians per second.
const TURN_SPEED: float = 0.5

@onready var perception: APSPerception = $APSPerception
@onready var speech: Label = $"../Text/Speech"


func _ready() -> void:
	perception.ai_detect.connect(_on_detect)
	perception.ai_lost.connect(_on_lost)


func _physics_process(delta: float) -> void:
	var target: Node3D = perception.get_attention_target()
	if target and perception.get_state(target) != APS.STATE_REMEMBERED:
		var away: Vector3 = global_position - perception.get_last_known_position(target)
		rotation.y = rotate_toward(rotation.y, atan2(away.x, away.z), 4.0 * TURN_SPEED * delta)
	else:
		rotation.y += TURN_SPEED * delta


func _on_detect(target: Node3D, _threat: APS.Threat, sense: StringName) -> void:
	speech.text = "Spotted %s by %s!" % [target.name, sense]


func _on_lost(target: Node3D, _last_known: Vector3, _predicted: Vector3, _cover: Node3D) -> void:
	# The target is null if it was freed.
	speech.text = "Where did %s go?" % target.name if target else "Nobody is there."
