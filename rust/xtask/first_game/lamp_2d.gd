extends Node2D
## A guard at night, who must miss the player until the lamp comes on.

@onready var _lamp: PointLight2D = $Lamp


func _ready() -> void:
	($Guard/APSPerception2D as APSPerception2D).ai_detect.connect(_on_ai_detect)
	await get_tree().create_timer(3.0).timeout
	_lamp.enabled = true


func _on_ai_detect(_target: Node2D, _threat_level: int, _sense: StringName) -> void:
	print("Seen under a ", _lamp.texture.get_class() if _lamp.enabled else "dark sky")
	get_tree().quit()
