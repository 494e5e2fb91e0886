extends "res://demo/memory/searching_guard.gd"
## A guard that remembers where a search found the player, and tries that place first next time.

const HID_HERE := &"hid_here"
## Metres within which a place is worth trying, or a sighting counts as a find.
const NEARBY := 6.0
## Seconds before a player is likely to return to a place where they were found.
const COOLING_TIME := 15.0


func _plan_search(lost: Node3D, last_known: Vector3, predicted: Vector3, cover: Node) -> Plan:
	var memory := perception.recall_tag(lost, HID_HERE)
	if memory and memory.age > COOLING_TIME and memory.place.distance_to(last_known) < NEARBY:
		return Plan.new(memory.place, "I found you there %d seconds ago. Again?" % memory.age)
	return super(lost, last_known, predicted, cover)


func _on_detect(target: Node3D, threat: APS.Threat, sense: StringName) -> void:
	var found_at := perception.get_last_known_position(target)
	if plan and global_position.distance_to(found_at) < NEARBY:
		perception.remember(target, HID_HERE, 0.0, found_at)
	super(target, threat, sense)
