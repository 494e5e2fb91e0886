extends "res://demo/common/room.gd"
## A flashbang is a pain type: it blinds the guard at once, and vision returns as the pain fades.

const Ripple := preload("res://demo/common/marks/ripple.gd")
const Thrower := preload("res://demo/common/actors/thrower.gd")
const FLASHBANG: APSPainType = preload("res://addons/aps/presets/pains/flashbang.tres")

const BLAST_RADIUS := 6.5

@onready var _thrower: Thrower = $Player/Thrower


func _ready() -> void:
	super()
	_thrower.landed.connect(_on_bang)


func _process(_delta: float) -> void:
	var level := perception.get_pain_level(FLASHBANG)
	_hud.show_gauge("Guard's pain", level / FLASHBANG.max_level)


func _act() -> void:
	_thrower.throw()


func _on_bang(where: Vector3) -> void:
	Ripple.spread(self, where, BLAST_RADIUS, Color.WHITE)
	if where.distance_to(perception.global_position) < BLAST_RADIUS:
		# While the level is above 1, the guard is completely blind.
		perception.report_pain(FLASHBANG, FLASHBANG.max_level)
