extends "res://demo/2d/room.gd"
## A maze in which the monsters move, notice and forget only when the player takes a turn.

const Maze := preload("res://demo/2d/maze.gd")
const Monster := preload("res://demo/2d/monster.gd")

## Seconds that pass for the monsters' senses on each turn.
const TURN_TIME := 0.5
## Real seconds that a step takes on screen.
const SLIDE_TIME := 0.15

var _slides: Tween

@onready var _maze: Maze = $Maze


func _ready() -> void:
	super()
	APS.manual_time = true


func _exit_tree() -> void:
	APS.manual_time = false


func _physics_process(_delta: float) -> void:
	if _slides and _slides.is_running():
		return
	var stick := Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")
	var step := Vector2(stick.x, 0) if absf(stick.x) > absf(stick.y) else Vector2(0, stick.y)
	var next := _player.position + step.sign() * Maze.CELL
	if (step or Input.is_action_pressed(&"act")) and _maze.is_open(next):
		_play_turn(next)


func _play_turn(next: Vector2) -> void:
	# With a physics thread, APS.advance must be called during a physics tick.
	_slides = create_tween().set_parallel().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	_slide(_player, next)
	var is_caught := false
	for monster: Monster in $Monsters.get_children():
		var to := _maze.step_toward(monster.position, monster.choose_goal())
		is_caught = is_caught or next in [monster.position, to]
		if next != monster.position:
			_slide(monster, to)
	await _slides.finished

	APS.advance(TURN_TIME)
	if is_caught:
		lose()
	elif next == ($Gem as Node2D).position:
		win()


func _slide(actor: Node2D, to: Vector2) -> void:
	if to != actor.position:
		(actor.get_node(^"Figure") as Node2D).look_at(to)
	_slides.tween_property(actor, ^"position", to, SLIDE_TIME)
