extends APSHidingSpot
## A locker. APS only keeps track of who is inside, so this script moves the occupant in and out.

const STEP_OUT := 0.9

@onready var _hinge: Node3D = $Hinge


func take_in(actor: Node3D) -> void:
	if enter(actor):
		_swing()
		_put(actor, global_position, false)


func let_out(actor: Node3D) -> void:
	leave(actor)
	_swing()
	_put(actor, to_global(Vector3.FORWARD * STEP_OUT), true)


## Shows what a guard's inspection has found, which may be nobody.
func open(occupant: Node3D) -> void:
	if occupant:
		let_out(occupant)
	else:
		_swing()


func _put(actor: Node3D, at: Vector3, is_outside: bool) -> void:
	actor.global_position = at
	actor.visible = is_outside
	actor.set_physics_process(is_outside)


func _swing() -> void:
	var swing := create_tween().set_trans(Tween.TRANS_SINE)
	swing.tween_property(_hinge, ^"rotation:y", 1.9, 0.2)
	swing.tween_property(_hinge, ^"rotation:y", 0.0, 0.3).set_delay(0.6)
