extends "res://demo/sight/guard.gd"
## A guard that can be hurt. The damage sense connects to its `damaged` signal automatically.

signal damaged(amount: float, attacker: Node3D)

const Ripple := preload("res://demo/common/marks/ripple.gd")


func take_hit(amount: float, attacker: Node3D) -> void:
	damaged.emit(amount, attacker)
	Ripple.spread(self, global_position, 1.5, Palette.ALERT)
