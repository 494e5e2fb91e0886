extends "res://tests/squads/company.gd"
## Nothing lingers of a guard that is disabled or pooled, or of a level that has ended.

var _pool := []
var _ways_out := [
	func(ai): ai.enabled = false,
	func(ai): ai.get_parent().process_mode = PROCESS_MODE_DISABLED,
	func(ai): pool(ai.get_parent()),
]


func pool(node: Node):
	node.get_parent().remove_child(node)
	_pool.append(node)


func _notification(what: int):
	if what == NOTIFICATION_PREDELETE:
		for node in _pool:
			if is_instance_valid(node) and not node.is_inside_tree():
				node.free()


## A level with a floor, under this test.
func level_with_a_floor() -> Node3D:
	var level: Node3D = place(Node3D.new())
	ground().reparent(level)
	return level


func leave_a_trail(parent: Node) -> CharacterBody3D:
	var walker := player(Vector3.ZERO, {}, parent)
	place(APSTrail.new(), Vector3.ZERO, walker)
	await glide(walker, Vector3.RIGHT * 3, 2)
	return walker


func is_a_trail_found() -> bool:
	var dog := guard({profile = preset("guard_dog")}, Vector3(5, 0, 2))
	var found := SignalLog.new(dog)
	await seconds(1)
	dog.get_parent().free()
	return found.count("ai_trail_found") > 0


func test_a_witness_out_of_play_has_an_empty_meter_and_a_paused_one_does_not():
	var thief := player()
	for leave in _ways_out:
		var ai := guard()
		await until_state(ai, thief, APS.STATE_DETECTED)
		get_tree().paused = true
		await ticks(2)
		equal(ai.get_detection_progress(), 1.0)
		get_tree().paused = false
		leave.call(ai)
		await ticks(2)
		equal([ai.get_detection_progress(), ai.get_detection_progress_of(thief)], [0.0, 0.0])


func test_a_search_ends_and_its_squad_calms_when_every_searcher_is_out_of_play():
	bake()
	search = APSSearch.new()
	search.search_ended.connect(endings.append)
	add_child(search)
	form_squad({search = search})
	for leave in _ways_out:
		var ais := [guard({team = &"guards"}), guard({team = &"guards"}, BEHIND)]
		await settle()
		search.begin_at(Vector3(0, 0, 15))
		leave.call(ais[0])
		await seconds(1)
		equal(squad.get_alert(), APS.SQUAD_SEARCHING)
		leave.call(ais[1])
		await seconds(0.2)
		equal(squad.get_alert(), APS.SQUAD_CALM)
	equal(endings, [false, false, false])


func test_evidence_that_was_pooled_or_forgotten_is_called_in_again():
	form_squad()
	var ai := member("Seer")
	var corpse := player(Vector3(0, 0, -5), {place_tag = &"Body"})
	await seconds(4)
	pool(corpse)
	await seconds(4)
	equal(radio.size(), 2)
	place(corpse, Vector3(4, 0, -8))
	await seconds(4)
	equal(radio.size(), 4)
	ai.forget_target(corpse)
	await seconds(4)
	equal(radio.count("Seer Player true"), 3)


func test_a_pooled_occupant_leaves_its_spot_and_a_reparented_one_stays():
	var ai := guard()
	var thief := player(Vector3(30, 0, 30))
	var spot: APSHidingSpot = place(APSHidingSpot.new(), thief.position)
	spot.enter(thief)
	thief.reparent(spot)
	await ticks(3)
	equal(spot.get_occupant(), thief)
	pool(thief)
	await ticks(2)
	equal(spot.get_occupant(), null)
	place(thief, Vector3(0, 0, -3))
	await seconds(1)
	check(ai.can_see(thief))


func test_a_sound_does_not_reach_the_next_scene():
	var scene := Node3D.new()
	place(APSPerception.new(), Vector3.ZERO, scene).owner = scene
	var packed := PackedScene.new()
	packed.pack(scene)
	scene.free()
	get_tree().change_scene_to_packed(packed)
	await get_tree().scene_changed
	await seconds(0.2)
	APS.emit_sound_at_location(Vector3(3, 0, 0), preset("sounds/explosion"))
	get_tree().change_scene_to_packed(packed)
	await get_tree().scene_changed
	var heard := SignalLog.new(get_tree().current_scene.get_child(0))
	await seconds(1)
	equal(heard.entries, [])


func test_nor_a_companion_who_is_carried_over_unless_only_a_chunk_was_unloaded():
	var heard := SignalLog.new(guard())
	for is_a_chunk in [false, true]:
		var old := level_with_a_floor()
		var other := level_with_a_floor() if is_a_chunk else null
		await seconds(0.2)
		APS.emit_sound_at_location(Vector3(3, 1, 0), preset("sounds/explosion"))
		old.free()
		other = other if other else level_with_a_floor()
		await seconds(1)
		equal(heard.count("ai_hear"), int(is_a_chunk))
		other.free()


func test_a_trail_does_not_follow_a_player_who_is_carried_to_the_next_level():
	var old: Node3D = place(Node3D.new())
	var walker := await leave_a_trail(old)
	pool(walker)
	check(await is_a_trail_found(), "while its level stands")
	old.free()
	place(walker, Vector3(0, 0, 300))
	check(not await is_a_trail_found())


func test_nor_a_player_who_stays_while_the_level_is_replaced():
	var old := level_with_a_floor()
	var walker := await leave_a_trail(self)
	walker.position.z = 90
	level_with_a_floor().free()
	check(await is_a_trail_found(), "while its level stands")
	old.queue_free()
	level_with_a_floor()
	check(not await is_a_trail_found())


func test_clear_drops_an_actors_marks():
	var walker := await leave_a_trail(self)
	walker.position.z = 300
	check(await is_a_trail_found())
	walker.get_child(-1).clear()
	check(not await is_a_trail_found())


func test_old_marks_are_found_once_among_300_trails():
	var found := SignalLog.new(guard({profile = preset("guard_dog")}))
	for index in 300:
		var actor: Node3D = place(Node3D.new(), Vector3(index * 0.01, 0, -3))
		mark(actor)
		place(APSTrail.new(), Vector3.ZERO, actor)
	await seconds(2)
	equal(found.count("ai_trail_found"), 300)


func test_a_guard_that_comes_back_does_not_call_in_what_it_saw_before():
	form_squad()
	var other := member("Other", BEHIND)
	var thief := player()
	for leave in _ways_out:
		thief.position.z = -5
		var ai := member("Seer")
		var actor := ai.get_parent()
		await until_calling()
		leave.call(ai)
		thief.position.z = -500
		await seconds(5)
		configure(ai, {enabled = true})
		actor.process_mode = PROCESS_MODE_INHERIT
		if not actor.is_inside_tree():
			add_child(actor)
		await seconds(3)
		equal([radio.size(), other.get_known_targets()], [2, []])
		radio.clear()
		actor.free()


func test_a_floor_that_outlasts_a_change_of_scene_keeps_no_trail():
	ground().position.y = -50
	var scene := level_with_a_floor()
	scene.reparent(get_tree().root)
	get_tree().current_scene = scene
	var walker := await leave_a_trail(self)
	walker.position.z = 90
	check(await is_a_trail_found())
	get_tree().unload_current_scene()
	check(not await is_a_trail_found())
