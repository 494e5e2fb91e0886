extends CharacterBody3D
## Takes cover when it is hit. Its APSGuard investigates, chases and searches.

const COVER_SECONDS := 3.0

@onready var brain: APSGuard = $APSGuard
@onready var perception: APSPerception = $APSPerception
@onready var cover_query: APSEqsQuery = $APSEqsQuery


func _ready() -> void:
	perception.ai_hear.connect(_on_hear.unbind(3))
	perception.ai_damaged.connect(_on_damaged.unbind(4))
	brain.bark.connect(_on_bark.unbind(1))


func _on_hear(source: Node3D) -> void:
	print("Heard ", source.name)


func _on_bark(line: StringName) -> void:
	print("Says ", line)


func _on_damaged() -> void:
	print("Hit")
	cover_query.run_query()
	var result: APSEqsResult = await cover_query.query_finished
	if result.success:
		brain.run_to(result.best_position)
		await brain.arrived
		get_tree().create_timer(COVER_SECONDS).timeout.connect(brain.resume)
	else:
		print(result.message)
