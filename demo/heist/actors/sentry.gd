extends "res://demo/common/actors/guard_body.gd"
## The movement, actions and speech of a guard or dog in the compound. It makes no decisions.

## In the same order as the tasks in guard.gd.
enum Mood { CALM, SUSPICIOUS, SEARCHING, ALERT, HIDING }

const Lamp := preload("res://demo/heist/props/lamp.gd")
const Speech := preload("res://demo/heist/actors/speech.gd")

const WALK_SPEED := 1.5
const SEARCH_SPEED := 2.2
const RUN_SPEED := 3.8
## Seconds to wait at each patrol point.
const POST_TIME := 2.5
## Seconds spent staring at a spot before going there, which is the player's chance to escape.
const STARE_TIME := 1.2
const LOOK_TIME := 2.5
const DUCK_TIME := 3.5
## Guards who hear one trick within this many seconds count it once.
const SAME_TRICK := 0.5
## The colour of each Mood.
const MOODS: Array[Color] = [
	Palette.CALM, Palette.SUSPICIOUS, Palette.SEARCHING, Palette.ALERT, Palette.ALERT
]

## The parent of the patrol points. The sentry looks along each point's -Z while it waits there.
@export var beat: Node3D

var post := 0
var stared := 0.0
var waited := 0.0
var mood: int = Mood.CALM:
	set(value):
		mood = value
		show_mood("", MOODS[mood])
		# A faint glow, so that a guard is visible in the dark.
		_coat.emission_enabled = true
		_coat.emission = MOODS[mood].darkened(0.55)
		if _torch:
			_torch.visible = mood != Mood.CALM
var is_ducking := false:
	set(value):
		is_ducking = value
		_trunk.scale.y = 0.6 if is_ducking else 1.0
		_trunk.position.y = _trunk_height * _trunk.scale.y
		_head.position.y = _head_height * (0.66 if is_ducking else 1.0)

@onready var _speech: Speech = $Speech
@onready var _torch: Node3D = get_node_or_null(^"Torch")
@onready var _trunk: Node3D = $Body
@onready var _head: Node3D = $Head
@onready var _trunk_height := _trunk.position.y
@onready var _head_height := _head.position.y


func _init() -> void:
	# The scripts that extend this one have a _ready of their own.
	ready.connect(start_afresh.bind(Mood.CALM))


## Follows the patrol route for one tick.
func walk_patrol() -> void:
	var marker: Node3D = beat.get_child(post)
	walk_to(marker.global_position, WALK_SPEED)
	# With no navmesh yet, walk_to returns true without arriving.
	if global_position.distance_to(marker.global_position) > 0.7:
		return
	turn_to(marker.global_rotation.y)
	if _has_waited(POST_TIME):
		post = (post + 1) % beat.get_child_count()
		waited = 0.0


## Stares at a point, walks to it and looks around. Returns true when finished.
func inspect(point: Vector3) -> bool:
	stared += get_physics_process_delta_time()
	if stared < STARE_TIME:
		face(point)
		return false
	if not walk_to(point.slide(Vector3.UP), SEARCH_SPEED, 1.2):
		return false
	rotate_y(1.6 * cos(TAU * waited / LOOK_TIME) * get_physics_process_delta_time())
	return _has_waited(LOOK_TIME)


## Runs to a point and crouches there. Returns true when it is time to leave cover.
func duck_at(point: Vector3) -> bool:
	is_ducking = walk_to(point.slide(Vector3.UP), RUN_SPEED)
	return is_ducking and _has_waited(DUCK_TIME)


## Switches on a dark lamp within reach, and returns whether there was one.
func switch_on_lamp() -> bool:
	for lamp: Lamp in get_tree().get_nodes_in_group(&"lamps"):
		if not lamp.is_on and global_position.distance_to(lamp.global_position) < 2.0:
			lamp.is_on = true
			return true
	return false


## Stands up, stops waiting, and sets the Mood.
func start_afresh(next_mood: int) -> void:
	mood = next_mood
	is_ducking = false
	stared = 0.0
	waited = 0.0


func say(words: String) -> void:
	_speech.say(words, MOODS[mood])
	if words:
		get_tree().call_group(&"heist", &"overhear", name, words)


## Writes a note of a trick in every member's memory, and returns how many times it has been used.
func tally(trick: StringName, squad: APSSquad) -> int:
	for member: APSPerception in squad.get_members():
		var note := member.recall_tag(squad, trick)
		if note == null or note.age > SAME_TRICK:
			member.remember(squad, trick)
	return perception.recall_tag(squad, trick).count


func _has_waited(seconds: float) -> bool:
	waited += get_physics_process_delta_time()
	return waited > seconds
