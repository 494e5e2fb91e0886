extends CharacterBody3D


func _ready() -> void:
	$APSPerception.ai_detect.connect(_on_ai_detect)


func _on_ai_detect(target: Node3D, _threat_level: int, _sense: StringName) -> void:
	print("ai_detect ", target.name)
	get_tree().quit()
