extends StaticBody3D
## An ordinary light with a switch. While it is off, its APSTarget is a clue that guards can see.

const Usable := preload("res://demo/heist/props/usable.gd")

var is_on := true:
	set(value):
		is_on = value
		_light.visible = is_on
		_clue.enabled = not is_on
		# Evidence is found only once, unless it loses its tag in between.
		_clue.place_tag = &"" if is_on else &"dark_lamp"
		_switch.prompt = "Switch off" if is_on else "Switch on"

@onready var _light: Light3D = $Light
@onready var _clue: APSTarget = $Clue
@onready var _switch: Usable = $Switch


func _ready() -> void:
	_switch.used.connect(func(_user: Node3D) -> void: is_on = not is_on)
