extends CharacterBody2D
## A guard seen from above, who patrols, chases, and searches with its squad.
## It never reads the player's position: it uses only its APSPerception2D's beliefs.

const Figure := preload("res://demo/2d/figure.gd")

const WALK_SPEED := 56.0
const CHASE_SPEED := 100.0
## Radians per second.
const TURN_SPEED := 4.0

# With `= []` as its default, Godot empties a packed array in an exported game.
## The points of its patrol, in pixels.
@export var route: PackedVector2Array
@export var search: APSSearch2D

var _leg := 0

@onready var perception: APSPerception2D = $Figure/APSPerception2D
@onready var _agent: NavigationAgent2D = $Agent
@onready var _figure: Figure = $Figure
@onready var _cone: APSVisionCone2D = $Figure/Cone


func _physics_process(_delta: float) -> void:
	var target := perception.get_attention_target()
	var state := perception.get_state(target) if target else APS.STATE_UNDETECTED
	_figure.coat = _cone.get_color()
	if state in [APS.STATE_DETECTED, APS.STATE_TRACKED]:
		_walk_to(perception.get_last_known_position(target), CHASE_SPEED, 40.0)
	elif state == APS.STATE_SUSPECTED:
		_walk_to(perception.get_last_known_position(target), WALK_SPEED, 40.0)
	elif search.is_searching():
		_walk_to(search.next_point(perception), WALK_SPEED, 4.0)
	elif _walk_to(route[_leg], WALK_SPEED, 12.0):
		_leg = (_leg + 1) % route.size()


## Moves for one tick. Returns true within `stop_distance` pixels of the point.
func _walk_to(point: Vector2, speed: float, stop_distance: float) -> bool:
	if global_position.distance_to(point) <= stop_distance:
		_face(point)
		return true
	if not _agent.target_position.is_equal_approx(point) or _agent.is_navigation_finished():
		_agent.target_position = point
	var corner := _agent.get_next_path_position()
	_face(corner)
	velocity = global_position.direction_to(corner) * speed
	move_and_slide()
	return false


func _face(point: Vector2) -> void:
	var step := TURN_SPEED * get_physics_process_delta_time()
	_figure.rotation = rotate_toward(_figure.rotation, global_position.angle_to_point(point), step)
