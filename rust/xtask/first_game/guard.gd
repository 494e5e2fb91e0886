extends CharacterBody3D
## Searches for whoever it hears, and takes cover when it is hit.

enum Task { STAND, SEARCH, TAKE_COVER }

const SPEED := 3.0

var task := Task.STAND

@onready var perception: APSPerception = $APSPerception
@onready var search: APSSearch = $APSSearch
@onready var cover_query: APSEqsQuery = $APSEqsQuery
@onready var agent: NavigationAgent3D = $NavigationAgent3D


func _ready() -> void:
	perception.ai_hear.connect(_on_hear.unbind(3))
	perception.ai_damaged.connect(_on_damaged.unbind(4))
	search.search_ended.connect(_on_search_ended)
	search.add_searcher(perception)


func _physics_process(_delta: float) -> void:
	if task == Task.SEARCH:
		agent.target_position = search.next_point(perception)
	if task != Task.STAND and not agent.is_navigation_finished():
		_walk_toward(agent.get_next_path_position())


func _walk_toward(point: Vector3) -> void:
	velocity = (point - global_position).slide(Vector3.UP).normalized() * SPEED
	if velocity:
		look_at(global_position + velocity)
	move_and_slide()


func _on_hear(source: Node3D) -> void:
	print("Heard ", source.name)
	search.begin(source)
	if search.is_searching():
		print("Searching")
		task = Task.SEARCH


func _on_search_ended(found: bool) -> void:
	print("Found %s" % perception.get_attention_target().name if found else "Gave up")
	task = Task.STAND


func _on_damaged() -> void:
	print("Hit")
	cover_query.run_query()
	var result: APSEqsResult = await cover_query.query_finished
	if result.success:
		agent.target_position = result.best_position
		task = Task.TAKE_COVER
	else:
		print(result.message)
