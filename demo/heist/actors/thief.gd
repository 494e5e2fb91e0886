extends "res://demo/common/actors/player.gd"
## The player of the example rooms, who can also use things and climb through a window.

const Usable := preload("res://demo/heist/props/usable.gd")

const GUARDS_SENSES: APSProfile = preload("res://demo/heist/senses/guard_profile.tres")

const CLIMB_SPEED := 1.9
const SILL_HEIGHT := 0.9

## Where a climb began and where it ends, or INF while on foot.
var climb_from := Vector3.INF
var climb_to := Vector3.INF

@onready var _loot: Node3D = $Figure/Body/Loot


func _physics_process(delta: float) -> void:
	if not is_climbing():
		_figure.position.y = 0.0
		super(delta)
		return
	global_position = global_position.move_toward(climb_to, CLIMB_SPEED * delta)
	var share := global_position.distance_to(climb_from) / climb_to.distance_to(climb_from)
	_figure.position.y = SILL_HEIGHT * sin(PI * share)
	if global_position.is_equal_approx(climb_to):
		climb_to = Vector3.INF


func _unhandled_input(event: InputEvent) -> void:
	var usable := find_usable() if event.is_action_pressed(&"act") else null
	if usable:
		usable.use(self)


## The object that the use key would activate now, or null.
func find_usable() -> Usable:
	if is_climbing():
		return null
	for usable: Usable in get_tree().get_nodes_in_group(&"usables"):
		if usable.is_in_reach_of(global_position):
			return usable
	return null


func climb(to: Vector3) -> void:
	climb_from = global_position
	climb_to = to
	velocity = Vector3.ZERO


func is_climbing() -> bool:
	return climb_to.is_finite()


func carry(has_loot: bool) -> void:
	_loot.visible = has_loot


## The light on the thief's chest, from 0 to 1, as the guards' vision measures it.
func get_light() -> float:
	return APS.get_light_level_for(global_position + Vector3.UP * _shape.position.y, GUARDS_SENSES)
