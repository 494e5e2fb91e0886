extends "res://demo/2d/room.gd"
## The rules of the top-down and side-on rooms: touch the gem before a guard reaches you.

## Pixels within which a guard catches a player whom it has detected.
const REACH := 44.0


func _ready() -> void:
	super()
	($Gem as Area2D).body_entered.connect(win.unbind(1), CONNECT_ONE_SHOT)


func _physics_process(_delta: float) -> void:
	for eyes: APSPerception2D in get_tree().get_nodes_in_group(&"guard_eyes"):
		var is_sure := eyes.get_state(_player) in [APS.STATE_DETECTED, APS.STATE_TRACKED]
		if is_sure and eyes.can_see(_player):
			if (eyes.owner as Node2D).position.distance_to(_player.position) < REACH:
				lose()
