extends "res://demo/common/room.gd"
## A thrown can makes a sound with no source, so the guard learns only of a place.

const Ripple := preload("res://demo/common/marks/ripple.gd")
const Thrower := preload("res://demo/common/actors/thrower.gd")
const CLATTER: APSSoundType = preload("res://addons/aps/presets/sounds/thrown_object.tres")

@onready var _thrower: Thrower = $Player/Thrower


func _ready() -> void:
	super()
	_thrower.landed.connect(_on_can_landed)


func _act() -> void:
	_thrower.throw()


func _on_can_landed(where: Vector3) -> void:
	APS.emit_sound_at_location(where, CLATTER)
	Ripple.spread(self, where, CLATTER.max_range, Palette.SUSPICIOUS)
