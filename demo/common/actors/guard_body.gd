extends CharacterBody3D
## A guard's movement and appearance. A room's guard script extends this and makes the decisions.

const Palette := preload("res://demo/common/look/palette.gd")

## Radians per second.
const TURN_SPEED := 4.0
## Metres of height gained or lost in a second.
const DUCK_SPEED := 5.0

@onready var perception: APSPerception = $APSPerception
@onready var _agent: NavigationAgent3D = $Agent
@onready var _mark: Label3D = $Mark
@onready var _coat: StandardMaterial3D = ($Body as MeshInstance3D).material_override


## Moves along the navmesh for one tick. Returns true at the point, or as near as the guard can get.
func walk_to(point: Vector3, speed: float, stop_distance := 0.3) -> bool:
	if global_position.distance_to(point) <= stop_distance:
		return true
	if not _agent.target_position.is_equal_approx(point):
		_agent.target_position = point
	var corner := _agent.get_next_path_position()
	if _agent.is_navigation_finished():
		return true
	face(corner)
	velocity = (corner - global_position).slide(Vector3.UP).normalized() * speed
	move_and_slide()
	return false


## Turns toward a point for one tick.
func face(point: Vector3) -> void:
	var offset := point - global_position
	turn_to(atan2(-offset.x, -offset.z))


## Turns toward a heading for one tick. The heading is in radians about Y.
func turn_to(heading: float) -> void:
	var step := TURN_SPEED * get_physics_process_delta_time()
	global_rotation.y = rotate_toward(global_rotation.y, heading, step)


## Crouches or stands, for one tick. APS puts the eyes where the capsule is.
func duck(is_down: bool) -> void:
	var holder: CollisionShape3D = $Shape
	var capsule: CapsuleShape3D = holder.shape
	var step := DUCK_SPEED * get_physics_process_delta_time()
	capsule.height = move_toward(capsule.height, 1.0 if is_down else 1.8, step)
	holder.position.y = capsule.height / 2.0
	($Body as Node3D).scale.y = capsule.height / 1.25 - 0.44
	($Body as Node3D).position.y = (capsule.height - 0.55) / 2.0
	($Head as Node3D).position.y = capsule.height - 0.27


## Shows a symbol over the guard's head, and colours the symbol and the coat.
func show_mood(mark: String, color: Color) -> void:
	if _mark.text == mark and _mark.modulate == color:
		return
	_mark.text = mark
	_mark.modulate = color
	_coat.albedo_color = color
	var pop := create_tween().set_trans(Tween.TRANS_BACK).set_ease(Tween.EASE_OUT)
	pop.tween_property(_mark, ^"scale", Vector3.ONE, 0.25).from(Vector3.ONE * 0.3)
