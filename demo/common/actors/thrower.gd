extends Node3D
## Goes under the player. Lobs a can the way that they face, and marks where it would come down.

## A can has hit something for the first time.
signal landed(where: Vector3)

const Player := preload("res://demo/common/actors/player.gd")
const CAN := preload("res://demo/common/props/can.tscn")

const HAND := Vector3(0.0, 1.2, 0.0)
const FORWARD_SPEED := 7.0
const UPWARD_SPEED := 3.5
## How far those speeds carry a can over open floor.
const REACH := 6.7
const CAN_LIFETIME := 12.0

@onready var _player: Player = get_parent()
@onready var _aim: Node3D = $Aim


func _process(_delta: float) -> void:
	_aim.position = _player.get_facing() * REACH


func throw() -> void:
	var can: RigidBody3D = CAN.instantiate()
	can.top_level = true
	can.position = global_position + HAND
	can.linear_velocity = _player.get_facing() * FORWARD_SPEED + Vector3.UP * UPWARD_SPEED
	can.body_entered.connect(_on_hit.bind(can), CONNECT_ONE_SHOT)
	add_child(can)
	can.create_tween().tween_callback(can.queue_free).set_delay(CAN_LIFETIME)


func _on_hit(_body: Node, can: RigidBody3D) -> void:
	# It should lie where it was heard, and not roll off.
	can.linear_damp = 12.0
	can.angular_damp = 12.0
	landed.emit(can.global_position)
