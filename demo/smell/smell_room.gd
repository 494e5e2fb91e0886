extends "res://demo/common/room.gd"
## An APSEnvironment blows the player's scent to the dog, or away from it.

const Ring := preload("res://demo/common/marks/ring.gd")

@onready var _zone: APSEnvironment = $WindZone
@onready var _scent: CPUParticles3D = $Player/Scent


func _ready() -> void:
	super()
	($Guard/Reach as Ring).radius = perception.profile.smell.max_range


func _process(_delta: float) -> void:
	_scent.direction = _zone.global_basis * _zone.wind_direction


# The wind is in the zone's local space, so turning the zone turns the wind and its arrows.
func _act() -> void:
	_zone.rotate_y(PI)
