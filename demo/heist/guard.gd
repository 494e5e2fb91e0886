extends "res://demo/heist/actors/sentry.gd"
## A guard's whole mind. It never reads the player's position: it acts on what it believes.

enum Task { PATROL, INVESTIGATE, SEARCH, CHASE, TAKE_COVER }

const CANS_THAT_FOOL := 2

@export var squad: APSSquad

var task := Task.PATROL
var spot := Vector3.ZERO

@onready var search: APSSearch = squad.search
@onready var cover_query: APSEqsQuery = $CoverQuery


func _ready() -> void:
	perception.ai_suspect.connect(_on_suspect)
	perception.ai_detect.connect(_on_detect)
	perception.ai_hear.connect(_on_hear.unbind(2))
	perception.ai_damaged.connect(_on_damaged.unbind(4))
	squad.alert_changed.connect(_on_alert_changed)
	cover_query.query_finished.connect(_on_cover_found)


func _physics_process(_delta: float) -> void:
	var intruder := perception.get_attention_target()
	match task:
		Task.PATROL:
			walk_patrol()
			_mind_the_lamps()
			if search.is_searching():
				_begin(Task.SEARCH, "Spread out!")
		Task.INVESTIGATE:
			if inspect(spot):
				perception.forget_place(spot, &"dark_lamp")
				_begin(Task.PATROL, "Lights on." if switch_on_lamp() else "Nothing here.")
		Task.SEARCH when search.is_searching():
			walk_to(search.next_point(perception), SEARCH_SPEED)
		Task.CHASE when intruder:
			walk_to(perception.get_last_known_position(intruder), RUN_SPEED)
		Task.SEARCH, Task.CHASE:
			_begin(Task.PATROL, "" if squad.get_alert() > APS.SQUAD_SUSPICIOUS else "All clear.")
		Task.TAKE_COVER:
			if duck_at(spot):
				_come_out(intruder)


func _on_suspect(target: Node3D, location: Vector3, _sense: StringName) -> void:
	if task < Task.CHASE and perception.get_state(target) == APS.STATE_SUSPECTED:
		_investigate(location, "Who's there?")


func _on_detect(_target: Node3D, _threat: APS.Threat, sense: StringName) -> void:
	if task < Task.CHASE:
		_begin(Task.CHASE, "On my way!" if sense == &"report" else "Stop, thief!")


func _on_alert_changed(_previous: APS.SquadAlert, current: APS.SquadAlert) -> void:
	if task != Task.CHASE or current != APS.SQUAD_SEARCHING:
		return
	var habits := perception.get_player_behavior_model(search.get_target())
	if habits and habits.has_enough_data:
		# The newest is this very escape, so it tries the oldest.
		_investigate(habits.recent_hide_locations[-1], "I know where you hide.")
	else:
		_begin(Task.SEARCH, "Where did they go?")


func _on_hear(source: Node3D, location: Vector3) -> void:
	if source or task >= Task.CHASE:
		return
	if tally(&"can", squad) <= CANS_THAT_FOOL:
		_investigate(location, "What was that?")
	else:
		say("Another can. Nice try.")


func _mind_the_lamps() -> void:
	for place in perception.get_place_beliefs():
		if place.tag == &"dark_lamp" and place.state != APS.STATE_UNDETECTED:
			_investigate(place.position, "Who put that out?")


func _on_damaged() -> void:
	spot = global_position
	_begin(Task.TAKE_COVER, "Ow! Taking cover!")
	cover_query.run_query()


func _on_cover_found(result: APSEqsResult) -> void:
	if result.success and task == Task.TAKE_COVER:
		spot = result.best_position


func _come_out(intruder: Node3D) -> void:
	cover_query.release_claim()
	if intruder:
		search.begin(intruder)
	var is_in_sight := intruder != null and perception.can_see(intruder)
	_begin(Task.CHASE if is_in_sight else Task.SEARCH, "You'll pay for that.")


func _investigate(location: Vector3, words: String) -> void:
	spot = location
	_begin(Task.INVESTIGATE, words)


func _begin(next: Task, words: String) -> void:
	task = next
	start_afresh(next)
	say(words)
