extends Node3D
## A child of the player that throws a can forward, and marks where the can would land.

## A can has hit something for the first time.
signal landed(where: Vector3)
## A can has hit this body.
signal struck(body: Node)

const Player := preload("res://demo/common/actors/player.gd")
const CAN := preload("res://demo/common/props/can.tscn")

const HAND := Vector3(0.0, 1.2, 0.0)
const FORWARD_SPEED := 7.0
const UPWARD_SPEED := 3.5
## How far a thrown can flies over open floor, in metres.
const REACH := 6.7
const FLIGHT_TIME := REACH / FORWARD_SPEED
const ARC_STEPS := 8
const CAN_LIFETIME := 12.0

## The collision layers that a can bounces off.
@export_flags_3d_physics var can_mask := 1

@onready var _player: Player = get_parent()
@onready var _aim: Node3D = $Aim


func _physics_process(_delta: float) -> void:
	_aim.position = (_find_first_hit() - global_position).slide(Vector3.UP)


## The vector from the player to where a can would land on open floor.
func get_aim() -> Vector3:
	return _player.get_facing() * REACH


func throw() -> void:
	var can: RigidBody3D = CAN.instantiate()
	can.top_level = true
	can.position = global_position + HAND
	can.collision_mask = can_mask
	can.linear_velocity = _launch_velocity()
	can.body_entered.connect(_on_hit.bind(can), CONNECT_ONE_SHOT)
	add_child(can)
	can.create_tween().tween_callback(can.queue_free).set_delay(CAN_LIFETIME)


func _launch_velocity() -> Vector3:
	return get_aim() / FLIGHT_TIME + Vector3.UP * UPWARD_SPEED


# Follows the arc, so that the mark stops at a wall as a can would.
func _find_first_hit() -> Vector3:
	var gravity := (
		Vector3.DOWN * (ProjectSettings.get_setting("physics/3d/default_gravity") as float)
	)
	var launch := _launch_velocity()
	var hand := global_position + HAND
	var leg := PhysicsRayQueryParameters3D.create(hand, hand, can_mask)
	for step in ARC_STEPS:
		var time := FLIGHT_TIME * (step + 1) / ARC_STEPS
		leg.from = leg.to
		leg.to = hand + launch * time + gravity * time * time / 2.0
		var hit := get_world_3d().direct_space_state.intersect_ray(leg)
		if hit:
			return hit.position
	return leg.to


func _on_hit(body: Node, can: RigidBody3D) -> void:
	# The can should stay where it was heard, and not roll away.
	can.linear_damp = 12.0
	can.angular_damp = 12.0
	struck.emit(body)
	landed.emit(can.global_position)
