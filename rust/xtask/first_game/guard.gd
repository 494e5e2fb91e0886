extends CharacterBody3D
## Takes cover when it is hit. Its APSGuard investigates, chases and searches.

const COVER_SECONDS := 3.0

@onready var brain: APSGuard = $APSGuard
@onready var perception: APSPerception = $APSPerception
@onready var cover_query: APSEqsQuery = $APSEqsQuery
@onready var agent: NavigationAgent3D = $NavigationAgent3D


func _ready() -> void:
	perception.ai_hear.connect(_on_hear.unbind(3))
	perception.ai_damaged.connect(_on_damaged.unbind(4))
	brain.bark.connect(_on_bark.unbind(1))


# An APSGuard chases whoever hits it, so the run for cover is the game's own.
func _physics_process(_delta: float) -> void:
	if brain.get_task() == APS.TASK_HELD and not agent.is_navigation_finished():
		var step := (agent.get_next_path_position() - global_position).slide(Vector3.UP)
		velocity = step.normalized() * brain.run_speed
		if velocity:
			look_at(global_position + velocity)
		move_and_slide()


func _on_hear(source: Node3D) -> void:
	print("Heard ", source.name)


func _on_bark(line: StringName) -> void:
	print("Says ", line)


func _on_damaged() -> void:
	print("Hit")
	cover_query.run_query()
	var result: APSEqsResult = await cover_query.query_finished
	if result.success:
		brain.hold()
		agent.target_position = result.best_position
		await agent.navigation_finished
		get_tree().create_timer(COVER_SECONDS).timeout.connect(brain.resume)
	else:
		print(result.message)
