extends "res://demo/sight/guard.gd"
## Paces to and fro, blind and deaf. Touch wires itself to move_and_slide, whichever side moved.

const Ripple := preload("res://demo/common/marks/ripple.gd")

## From its post to the far end of its beat.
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
