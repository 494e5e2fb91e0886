extends Node3D
## The rules of the game: take the jewel to the van, and do not get caught.

signal ended(is_won: bool)
## An actor has spoken, for the subtitles.
signal overheard(speaker: String, words: String)

const Autopilot := preload("res://demo/common/autopilot/autopilot.gd")
const Cans := preload("res://demo/heist/actors/cans.gd")
const Guard := preload("res://demo/heist/guard.gd")
const Hud := preload("res://demo/heist/hud/hud.gd")
const Loot := preload("res://demo/heist/props/loot.gd")
const Palette := preload("res://demo/common/look/palette.gd")
const QuickSave := preload("res://demo/heist/quick_save.gd")
const Ring := preload("res://demo/common/marks/ring.gd")
const Thief := preload("res://demo/heist/actors/thief.gd")

const MENU := "res://demo/menu/menu.tscn"
const UNATTENDED := "res://demo/heist/autoplay/unattended.gd"

const MOONLIGHT := 0.12
const WIND_SPEED := 2.0

var elapsed := 0.0
## How many times the guards have gone from calm to a chase.
var alarms := 0
var is_alarmed := false
var is_over := false
var guards: Array[Guard] = []

@onready var thief: Thief = %Thief
@onready var cans: Cans = %Thief/Cans
@onready var loot: Loot = %Loot
@onready var squad: APSSquad = %Squad
@onready var search: APSSearch = %Search
@onready var quick_save: QuickSave = $QuickSave
@onready var hud: Hud = $Hud
@onready var _getaway: Ring = %Getaway


func _ready() -> void:
	APS.ambient_light = MOONLIGHT
	APS.set_wind_state(Vector3.RIGHT, WIND_SPEED)
	($World/Compound as NavigationRegion3D).bake_navigation_mesh(false)
	guards.assign(get_tree().get_nodes_in_group(&"guards"))
	for guard in guards:
		guard.brain.target_reached.connect(_end.bind(false).unbind(1))
	overheard.connect(hud.add_subtitle)
	loot.changed.connect(_on_loot_changed)
	_on_loot_changed()
	if get_tree().current_scene == self and Autopilot.is_needed(get_tree()):
		add_child((load(UNATTENDED) as GDScript).new() as Node)


# These three settings would otherwise remain after this scene is gone.
func _exit_tree() -> void:
	APS.reset_conditions()
	APS.debug_draw = false
	get_tree().paused = false


func _physics_process(delta: float) -> void:
	if is_over:
		return
	elapsed += delta
	var is_chased := guards.any(_is_chasing)
	if is_chased and not is_alarmed:
		alarms += 1
	is_alarmed = is_chased or search.is_searching()
	hud.show_alarm(is_chased, search.is_searching())
	if loot.is_taken and thief.position.distance_to(_getaway.global_position) < _getaway.radius:
		_end(true)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"restart"):
		get_tree().reload_current_scene()
	elif event.is_action_pressed(&"menu"):
		get_tree().change_scene_to_file(MENU)
	elif event.is_action_pressed(&"debug_view"):
		APS.debug_draw = not APS.debug_draw
	elif event.is_action_pressed(&"quick_save") and not is_over:
		hud.show_notice("Saved." if quick_save.save_game() == OK else "Could not save.")
	elif event.is_action_pressed(&"quick_load"):
		_load()


func overhear(speaker: String, words: String) -> void:
	overheard.emit(speaker, words)


func _is_chasing(guard: Guard) -> bool:
	return guard.brain.get_task() == APS.TASK_CHASE


func _end(is_won: bool) -> void:
	# Two guards can reach the thief on one tick.
	if is_over:
		return
	is_over = true
	get_tree().paused = true
	if not is_won:
		hud.show_ending("Caught", "Break their line of sight, then creep away.", Palette.ALERT)
	elif alarms == 0:
		hud.show_ending("A ghost", "Out in %d seconds, unseen." % elapsed, Palette.PLAYER)
	else:
		var story := "Out in %d seconds. Alarms raised: %d." % [elapsed, alarms]
		hud.show_ending("Got away", story, Palette.PLAYER)
	ended.emit(is_won)


func _load() -> void:
	var error := quick_save.load_game()
	if error != OK:
		hud.show_notice("No save yet." if error == ERR_FILE_NOT_FOUND else "The save is damaged.")
		return
	is_over = false
	get_tree().paused = false
	cans.clear_away()
	hud.clear()
	hud.show_notice("Loaded.")


func _on_loot_changed() -> void:
	thief.carry(loot.is_taken)
	_getaway.visible = loot.is_taken
	hud.show_goal("Get back to the van" if loot.is_taken else "Steal the jewel")
