extends StaticBody3D
## The jewel on its stand.

signal changed

const Usable := preload("res://demo/heist/props/usable.gd")

var is_taken := false:
	set(value):
		is_taken = value
		_prize.visible = not is_taken
		changed.emit()

@onready var _prize: Usable = $Prize
@onready var _jewel: Node3D = $Prize/Jewel


func _ready() -> void:
	_prize.used.connect(func(_user: Node3D) -> void: is_taken = true)


func _process(delta: float) -> void:
	_jewel.rotate_y(delta)
