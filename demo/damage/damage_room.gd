extends "res://demo/common/room.gd"
## A silent pistol with auto-aim. The guard learns of the player only by being hit.

const Guard := preload("res://demo/damage/shot_guard.gd")

const DAMAGE := 25.0

@onready var _guard: Guard = $Guard
@onready var _aim: RayCast3D = $Player/Aim
@onready var _tracer: Node3D = $Tracer


func _physics_process(_delta: float) -> void:
	_aim.target_position = _guard.global_position - player.global_position


func _act() -> void:
	if _aim.get_collider() == _guard:
		_guard.take_hit(DAMAGE, player)
	if _aim.is_colliding():
		_draw_tracer(_aim.global_position, _aim.get_collision_point())


func _draw_tracer(from: Vector3, to: Vector3) -> void:
	_tracer.look_at_from_position(from, to)
	_tracer.scale.z = from.distance_to(to)
	_tracer.show()
	create_tween().tween_callback(_tracer.hide).set_delay(0.2)
