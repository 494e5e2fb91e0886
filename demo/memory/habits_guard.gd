extends "res://demo/memory/searching_guard.gd"
## After enough escapes, this guard tries the place where the player escapes most often.

## Metres within which two escapes count as being at one place.
const SAME_PLACE := 2.0


func _plan_search(lost: Node3D, last_known: Vector3, _predicted: Vector3, _cover: Node) -> Plan:
	var habits := perception.get_player_behavior_model(lost)
	if habits == null or not habits.has_enough_data:
		return Plan.new(last_known, "I don't know your habits yet, so I'll start where I lost you.")
	var favourite := last_known
	for place in habits.recent_hide_locations:
		if _count_escapes(lost, place) > _count_escapes(lost, favourite):
			favourite = place
	var escapes := _count_escapes(lost, favourite)
	return Plan.new(favourite, "That's your usual way out: %d of your latest escapes." % escapes)


func _count_escapes(target: Node3D, place: Vector3) -> int:
	var escapes := 0
	for episode in perception.get_recent_episodes(target):
		if episode.location_when_lost.distance_to(place) <= SAME_PLACE:
			escapes += 1
	return escapes
