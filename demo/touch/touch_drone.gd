extends "res://demo/sight/guard.gd"
## A blind and deaf drone on patrol. Touch detects move_and_slide collisions, whichever body moved.

const Ripple := preload("res://demo/common/marks/ripple.gd")

## The offset from the drone's start to the far end of its patrol.
@export var beat := Vector3(8, 0, 0)

var _is_outbound := true


func _ready() -> void:
	super()
	perception.ai_feel.connect(_on_feel)


func _keep_watch() -> void:
	if walk_to(_post + beat if _is_outbound else _post, WALK_SPEED):
		_is_outbound = not _is_outbound


func _on_feel(_instigator: Node3D, _type: APS.ContactType, strength: float) -> void:
	Ripple.spread(self, global_position, 4.0 * strength, Palette.ALERT)
