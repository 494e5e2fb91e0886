extends "res://demo/common/actors/guard_body.gd"
## A guard that keeps watch, chases a detected target, and searches where it lost the target.
## It never reads the player's position: it uses only its APSPerception's beliefs.

enum Task { GUARD, WATCH, CHASE, SEARCH, LOOK_AROUND }

const WALK_SPEED := 1.8
const CHASE_SPEED := 3.0

var task := Task.GUARD

var _target: Node3D
var _search_spot := Vector3.ZERO
var _time_on_task := 0.0

@onready var _post := global_position
@onready var _post_heading := global_rotation.y


func _ready() -> void:
	perception.ai_suspect.connect(_on_suspect)
	perception.ai_detect.connect(_on_detect)
	perception.ai_lost.connect(_on_lost)
	perception.ai_forget.connect(_on_forget)


func _physics_process(delta: float) -> void:
	_time_on_task += delta
	match task:
		Task.GUARD:
			_keep_watch()
		Task.WATCH:
			face(perception.get_last_known_position(_target))
		Task.CHASE:
			var believed := perception.get_last_known_position(_target)
			if walk_to(believed, CHASE_SPEED, 1.5):
				face(believed)
		Task.SEARCH:
			# A short pause gives the player a chance to escape.
			if _time_on_task > 2.0 and walk_to(_search_spot, WALK_SPEED):
				_begin(Task.LOOK_AROUND, "?", Palette.SEARCHING)
		Task.LOOK_AROUND:
			rotate_y(2.0 * delta)
			if _time_on_task > 3.0:
				_begin(Task.GUARD, "", Palette.CALM)


# What the guard does while it has no target. The guards of other rooms override this.
func _keep_watch() -> void:
	if walk_to(_post, WALK_SPEED):
		turn_to(_post_heading - 0.4 * sin(0.6 * _time_on_task))


func _on_suspect(target: Node3D, _location: Vector3, _sense: StringName) -> void:
	_target = target
	_begin(Task.WATCH, "?", Palette.SUSPICIOUS)


func _on_detect(target: Node3D, _threat: APS.Threat, _sense: StringName) -> void:
	_target = target
	_begin(Task.CHASE, "!", Palette.ALERT)


func _on_lost(_lost: Node3D, last_known: Vector3, _predicted: Vector3, _cover: Node) -> void:
	_search_spot = last_known
	_begin(Task.SEARCH, "?", Palette.SEARCHING)


# A weak suspicion can fade without ever entering the Lost state.
func _on_forget(_forgotten: Node3D) -> void:
	_begin(Task.GUARD, "", Palette.CALM)


func _begin(next: Task, mark: String, color: Color) -> void:
	task = next
	_time_on_task = 0.0
	show_mood(mark, color)
