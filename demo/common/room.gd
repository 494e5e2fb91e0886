extends NavigationRegion3D
## What every room shares. A new room is a scene that inherits room.tscn and adds props, an AI
## and waypoints under Autopilot. With no display, it plays that route and prints the signals.

const Autopilot := preload("res://demo/common/autopilot/autopilot.gd")
const BeliefMarks := preload("res://demo/common/marks/belief_marks.gd")
const Hud := preload("res://demo/common/hud/hud.gd")
const Palette := preload("res://demo/common/look/palette.gd")
const Player := preload("res://demo/common/actors/player.gd")
const SignalFeed := preload("res://demo/common/hud/signal_feed.gd")

@export var title := ""
@export var hint := ""
## What the action key does here, if anything. The room's script implements the action in _act.
@export var action := ""
## The AI that the HUD reports on.
@export var perception: APSPerception

@onready var player: Player = $Player
@onready var autopilot: Autopilot = $Autopilot
@onready var _hud: Hud = $Hud
@onready var _feed: SignalFeed = $SignalFeed


func _ready() -> void:
	# A small room bakes quickly, so moving a prop needs no manual navmesh bake.
	bake_navigation_mesh(false)
	_hud.show_heading(title, hint, action)
	_hud.watch(perception, player)
	($BeliefMarks as BeliefMarks).perception = perception
	_feed.line_added.connect(_hud.add_signal_line)
	_feed.listen_to(perception)
	if get_tree().current_scene == self and Autopilot.is_needed(get_tree()):
		autopilot.play_unattended(title, _feed)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"act"):
		_act()


func _act() -> void:
	pass
