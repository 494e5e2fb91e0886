extends NavigationRegion3D
## What every room shares. A new room is a scene that inherits room.tscn and adds props, an AI
## and waypoints under Autopilot. With no display, it plays that route and prints the signals.

const Autopilot := preload("res://demo/common/autopilot/autopilot.gd")
const Hud := preload("res://demo/common/hud/hud.gd")
const Player := preload("res://demo/common/actors/player.gd")
const SignalFeed := preload("res://demo/common/hud/signal_feed.gd")

@export var title := ""
@export var hint := ""
## The AI that the HUD reports on.
@export var perception: APSPerception

@onready var player: Player = $Player
@onready var autopilot: Autopilot = $Autopilot
@onready var _hud: Hud = $Hud
@onready var _feed: SignalFeed = $SignalFeed


func _ready() -> void:
	# A room this small bakes in a moment, and then moving a prop needs no rebake by hand.
	bake_navigation_mesh(false)
	_hud.show_heading(title, hint)
	_hud.watch(perception, player)
	_feed.line_added.connect(_hud.add_signal_line)
	_feed.listen_to(perception)
	# A test runner is a script on the tree, and must not be quit from under it.
	var is_the_game := get_tree().current_scene == self and get_tree().get_script() == null
	if is_the_game and DisplayServer.get_name() == "headless":
		_play_unattended()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"restart"):
		get_tree().reload_current_scene()


func _play_unattended() -> void:
	print("%s: there is no display, so a scripted player takes over." % title)
	_feed.line_added.connect(func(line: String, _signal_name: String) -> void: print(line))
	autopilot.finished.connect(func(arrived: bool) -> void: get_tree().quit(0 if arrived else 1))
	autopilot.play()
