extends AnimatableBody3D
## A sliding door that opens for anyone near. APS counts any body that moves as a door.

const WIDTH := 1.8
## Metres a second.
const SPEED := 4.0

@onready var _shut := position
@onready var _open := position + basis.x * WIDTH
@onready var _sensor: Area3D = $Sensor


func _ready() -> void:
	_sensor.top_level = true
	# The room bakes its navmesh next, and guards can only walk where the door is out of the way.
	position = _open
	sync_to_physics = true


func _physics_process(delta: float) -> void:
	position = position.move_toward(
		_open if _sensor.has_overlapping_bodies() else _shut, SPEED * delta
	)
