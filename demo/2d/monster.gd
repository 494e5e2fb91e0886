extends Node2D
## A monster who takes turns to patrol, chase, and search with its pack.
## It never reads the player's position: it uses only its APSPerception2D's beliefs.

const Figure := preload("res://demo/2d/figure.gd")

# With `= []` as its default, Godot empties a packed array in an exported game.
## The middles of the cells that it patrols between, in pixels.
@export var route: PackedVector2Array
@export var search: APSSearch2D

var _leg := 0

@onready var perception: APSPerception2D = $Figure/APSPerception2D
@onready var _figure: Figure = $Figure
@onready var _cone: APSVisionCone2D = $Figure/Cone


func _process(_delta: float) -> void:
	_figure.coat = _cone.get_color()


## Where it wants to go on this turn.
func choose_goal() -> Vector2:
	var target := perception.get_attention_target()
	var state := perception.get_state(target) if target else APS.STATE_UNDETECTED
	if state in [APS.STATE_DETECTED, APS.STATE_TRACKED]:
		return perception.get_last_known_position(target)
	if search.is_searching():
		return search.next_point(perception)
	if state == APS.STATE_LOST:
		return perception.get_last_known_position(target)
	if state == APS.STATE_SUSPECTED:
		# It stops to stare, which is the player's chance to slip away.
		_figure.look_at(perception.get_last_known_position(target))
		return position
	if position.is_equal_approx(route[_leg]):
		_leg = (_leg + 1) % route.size()
	return route[_leg]
