extends Node2D
## What the 2D rooms share. With no display, a room plays its route and prints the signals.

const Autopilot := preload("res://demo/common/autopilot/autopilot.gd")
const Hud := preload("res://demo/common/hud/hud.gd")
const SignalFeed := preload("res://demo/common/hud/signal_feed.gd")

const VIEW_SETTING := "aps/2d/view"
## Pixels within which a guard catches a player whom it has detected.
const REACH := 44.0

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
	($Gem as Area2D).body_entered.connect(_on_gem_taken, CONNECT_ONE_SHOT)
	if get_tree().current_scene == self and Autopilot.is_needed(get_tree()):
		autopilot.play_unattended(title, _feed)


func _physics_process(_delta: float) -> void:
	for eyes: APSPerception2D in get_tree().get_nodes_in_group(&"guard_eyes"):
		var is_sure := eyes.get_state(_player) in [APS.STATE_DETECTED, APS.STATE_TRACKED]
		if is_sure and eyes.can_see(_player):
			if (eyes.owner as Node2D).position.distance_to(_player.position) < REACH:
				_catch()


func _catch() -> void:
	is_lost = true
	set_physics_process(false)
	_player.set_physics_process(false)
	_hud.show_heading(title, "You were caught. Restart to try again.", action)


func _on_gem_taken(_body: Node2D) -> void:
	is_won = true
	set_physics_process(false)
	($Gem as Area2D).hide()
	_hud.show_heading(title, "You have the gem.", action)
