extends Node3D
## Glass over a sill, across its Z axis. Guards see through it, but only the player climbs through.

const Thief := preload("res://demo/heist/actors/thief.gd")
const Usable := preload("res://demo/heist/props/usable.gd")

## Metres from the glass to where a climb ends.
const LANDING := 0.9

@onready var _pane: Node3D = $Glass/Pane


func _ready() -> void:
	($Latch as Usable).used.connect(_on_used)


func _on_used(thief: Thief) -> void:
	var side := signf(to_local(thief.global_position).z)
	thief.climb(to_global(Vector3.FORWARD * side * LANDING))
	var sash := create_tween()
	sash.tween_property(_pane, ^"scale:y", 0.1, 0.15)
	sash.tween_property(_pane, ^"scale:y", 1.0, 0.3).set_delay(1.0)
