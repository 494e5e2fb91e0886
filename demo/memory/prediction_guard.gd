extends "res://demo/memory/searching_guard.gd"
## A guard that walks to the player's predicted position. Its profile has enable_prediction on.


func _plan_search(lost: Node3D, last_known: Vector3, predicted: Vector3, cover: Node) -> Plan:
	if predicted.is_equal_approx(last_known):
		return super(lost, last_known, predicted, cover)
	var spot := _stop_short_of_walls(last_known, predicted)
	if spot != predicted:
		return Plan.new(spot, "At that pace you'd have reached the wall, so I'll look there.")
	return Plan.new(spot, "At that pace you'd be about there by now.")
