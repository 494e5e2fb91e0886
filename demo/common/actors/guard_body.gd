extends CharacterBody3D
## A guard's legs and looks, with no mind. A room's guard script extends it and gives the orders.

const Palette := preload("res://demo/common/look/palette.gd")
const VisionCone := preload("res://demo/common/actors/vision_cone.gd")

## Radians a second.
const TURN_SPEED := 4.0

@onready var perception: APSPerception = $APSPerception
@onready var _agent: NavigationAgent3D = $Agent
@onready var _mark: Label3D = $Mark
@onready var _cone: VisionCone = $VisionCone
@onready var _coat: StandardMaterial3D = ($Body as MeshInstance3D).material_override


## Takes this tick's step along the navmesh. Returns true once it is there, or as near as it gets.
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


## Takes this tick's turn toward a point.
func face(point: Vector3) -> void:
	var offset := point - global_position
	turn_to(atan2(-offset.x, -offset.z))


## Takes this tick's turn toward a heading, in radians about Y.
func turn_to(heading: float) -> void:
	var step := TURN_SPEED * get_physics_process_delta_time()
	global_rotation.y = rotate_toward(global_rotation.y, heading, step)


## Puts a mark overhead, and colours it, the coat and the cone.
func show_mood(mark: String, color: Color) -> void:
	if _mark.text == mark and _mark.modulate == color:
		return
	_mark.text = mark
	_mark.modulate = color
	_coat.albedo_color = color
	_cone.set_color(color)
	var pop := create_tween().set_trans(Tween.TRANS_BACK).set_ease(Tween.EASE_OUT)
	pop.tween_property(_mark, ^"scale", Vector3.ONE, 0.25).from(Vector3.ONE * 0.3)
