extends Node2D
## What the 2D rooms share. With no display, a room plays its route and prints the signals.

const Autopilot := preload("res://demo/common/autopilot/autopilot.gd")
const Hud := preload("res://demo/common/hud/hud.gd")
const SignalFeed := preload("res://demo/common/hud/signal_feed.gd")

const VIEW_SETTING := "aps/2d/view"

@export var title := ""
@export var hint := ""
## What the action key does here, if anything.
@export var action := ""
## The project setting aps/2d/view while in this room. A game with one view sets it only once.
@export_enum("Top-Down", "Side-On", "Isometric") var view := 0
## The AI that the HUD reports on.
@export var perception: APSPerception2D

var is_won := false
var is_lost := false

@onready var autopilot: Autopilot = $Autopilot
@onready var _player: Node2D = $Player
@onready var _hud: Hud = $Hud
@onready var _feed: SignalFeed = $SignalFeed


func _enter_tree() -> void:
	var usual: int = ProjectSettings.get_setting(VIEW_SETTING)
	tree_exiting.connect(ProjectSettings.set_setting.bind(VIEW_SETTING, usual), CONNECT_ONE_SHOT)
	ProjectSettings.set_setting(VIEW_SETTING, view)


func _ready() -> void:
	_hud.show_heading(title, hint, action)
	_hud.watch(perception, _player)
	_feed.line_added.connect(_hud.add_signal_line)
	_feed.listen_to(perception)
	if get_tree().current_scene == self and Autopilot.is_needed(get_tree()):
		autopilot.play_unattended(title, _feed)


func win() -> void:
	is_won = true
	($Gem as Node2D).hide()
	_end("You have the gem.")


func lose() -> void:
	is_lost = true
	_player.set_physics_process(false)
	_end("You were caught. Restart to try again.")


func _end(words: String) -> void:
	set_physics_process(false)
	_hud.show_heading(title, words, action)
