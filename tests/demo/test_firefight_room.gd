extends "res://tests/support/scenario.gd"
## Four soldiers duck, peek, flank, flinch and scatter.

const ROOM := preload("res://demo/firefight/firefight_room.tscn")


func test_the_scripted_fight():
	seed(1)
	var room := ROOM.instantiate()
	add_child(room)
	var squad := room.get_node("Soldiers").get_children()
	var seen := {}
	var ends := []
	var blast := []
	var on_place := func(at, tag, state, _confidence):
		if tag == &"Danger" and state == APS.STATE_SUSPECTED and blast.is_empty():
			blast.append(at)
			await seconds(2.4)
			blast.append(squad.map(func(it): return it.position.distance_to(at)).min())
	for soldier in squad:
		soldier.perception.ai_place_changed.connect(on_place)
	room.autopilot.finished.connect(ends.append)
	room.autopilot.play()
	while ends.is_empty():
		await ticks(1)
		for soldier in squad:
			_note(soldier, room.player, seen)
	equal(ends, [true])
	for deed in ["ducks", "steps out", "Flinch", "Run!", "flanks"]:
		check(deed in seen, "nobody %s: %s" % [deed, seen.keys()])
	for soldier in squad:
		check("%s fires" % soldier.name in seen, "%s sat out the fight" % soldier.name)
	check(blast.size() == 2 and blast[1] > 4, "nearest to the grenade: %s" % [blast])


func _note(soldier: Node3D, player: Node3D, seen: Dictionary):
	seen[soldier.get_node("Mark").text] = true
	var spot: APSEqsResult = soldier.spot
	if spot == null:
		return
	var sees: bool = soldier.perception.can_see(player)
	var is_at := func(point): return point.slide(Vector3.UP).distance_to(soldier.position) < 0.15
	var deeds := {
		"ducks": soldier.get_node("Shape").shape.height < 1.1 and not sees,
		"steps out": spot.is_high_cover and is_at.call(spot.peek_position) and sees,
		"flanks":
		soldier.flanks and (soldier.position - player.position).angle_to(Vector3.RIGHT) > 1,
		"%s fires" % soldier.name:
		is_at.call(spot.peek_position) and sees and soldier.ducks_for < -0.9,
	}
	for deed in deeds.keys().filter(func(it): return deeds[it]):
		seen[deed] = true
