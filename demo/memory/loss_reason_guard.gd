extends "res://demo/memory/searching_guard.gd"
## A guard that searches in a different way for each loss reason.


func _plan_search(lost: Node3D, last_known: Vector3, predicted: Vector3, cover: Node) -> Plan:
	var heading := perception.get_loss_direction(lost)
	match perception.get_loss_reason(lost):
		APS.LOSS_OCCLUDED:
			var corner := _stop_short_of_walls(last_known, last_known + heading * 2.0)
			return Plan.new(corner, "Something hid you, so I'll look just round that corner.")
		APS.LOSS_OUT_OF_RANGE:
			var onward := _stop_short_of_walls(last_known, last_known + heading * 4.5)
			return Plan.new(onward, "You got too far off to see, so I'll follow well beyond.")
		APS.LOSS_SOUND_FADED:
			return Plan.new(last_known, "Your steps went quiet, so I'll try where they ended.")
	return super(lost, last_known, predicted, cover)
