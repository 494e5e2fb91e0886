extends "res://tests/squads/company.gd"
## Loading into a level that has been built again, in each way that games do that.

const Play := preload("res://tests/memory/heist_play.gd")
## Never replace this file.
const GOLDEN := "res://tests/memory/golden/version_6.save"
const WAYS := [
	"free", "queue_free", "queue_free and wait", "scene change", "pool", "generated names"
]
## In these, the game waits for the new level before it loads.
const PATIENT_WAYS := ["queue_free and wait", "scene change", "pool"]


func begin_play(play_seed: int, way: String) -> Play:
	var play := Play.new(self, play_seed)
	var level := play.build(way != "generated names")
	if way == "scene change":
		get_tree().root.add_child(level)
		get_tree().current_scene = level
	else:
		add_child(level)
	play.bake()
	# The navmesh takes real time, and every play must start from the same game time.
	get_tree().paused = true
	await settle()
	get_tree().paused = false
	return play


func rebuild(play: Play, way: String):
	var old := play.level
	match way:
		"free", "generated names":
			old.free()
			add_child(play.build(way == "free"))
		"queue_free", "queue_free and wait":
			old.queue_free()
			add_child(play.build(true))
		"scene change":
			get_tree().unload_current_scene()
			get_tree().root.add_child(play.build(true))
			get_tree().current_scene = play.level
		"pool":
			remove_child(old)
			await ticks(20)
			add_child(old)
	if way in PATIENT_WAYS:
		await settle()


## The signals that follow a tick on which `interrupt` is called.
func signals_after(play_seed: int, way: String, tick: int, interrupt: Callable) -> Array:
	var play := await begin_play(play_seed, way)
	await play.play_to(tick)
	await interrupt.call(play)
	play.signals.clear()
	await play.play_to(Play.TICKS)
	play.level.free()
	return play.signals


func test_a_play_that_is_saved_rebuilt_and_loaded_gives_the_signals_of_one_that_is_not():
	var random := RandomNumberGenerator.new()
	var kinds := {}
	for play_seed in [1, 2, 3]:
		random.seed = play_seed
		for way in WAYS:
			var tick := random.randi_range(30, Play.TICKS - 200)
			var reload := func(play: Play):
				var bytes := APS.save_state()
				await rebuild(play, way)
				equal(APS.load_state(bytes), OK)
			# An actor that has just entered the tree is inactive for two ticks, loaded or not.
			var carry_on := func(play: Play):
				if way not in PATIENT_WAYS:
					play.enter_the_tree_again()
			var expected := await signals_after(play_seed, way, tick, carry_on)
			var actual := await signals_after(play_seed, way, tick, reload)
			var odd := range(mini(actual.size(), expected.size()))
			odd = odd.filter(func(at): return actual[at] != expected[at])
			var what := "seed %d, %s on tick %d:" % [play_seed, way, tick]
			equal(actual.size(), expected.size(), what)
			if odd:
				equal(actual.slice(odd[0], odd[0] + 3), expected.slice(odd[0], odd[0] + 3), what)
			actual.map(func(entry): kinds[entry[2]] = true)
	for kind in ["search_ended", "call_ended", "alert_changed", "ai_trail_found", "ai_lost"]:
		check(kind in kinds, "no play had " + kind)


## A squad with a search, two lockers and a player, whose names Godot makes up.
func room(ids := false, order := [0, 1]) -> Dictionary:
	var it := {node = Node3D.new(), spots = {}}
	add_child(it.node)
	it.search = configure(APSSearch.new(), {persistent_id = &"hunt" if ids else &""})
	it.squad = configure(APSSquad.new(), {persistent_id = &"radio" if ids else &""})
	configure(it.squad, {team = &"" if ids else &"guards", search = it.search})
	# The extra nodes leave no path that could be followed.
	for index in order[0]:
		it.node.add_child(Node3D.new())
		it.node.add_child(APSSearch.new())
		it.node.add_child(configure(APSSquad.new(), {team = &"others"}))
	it.node.add_child(it.search)
	it.node.add_child(it.squad)
	for index in order:
		var spot = configure(APSHidingSpot.new(), {persistent_id = str(index) if ids else ""})
		spot.position = Vector3(order.find(index) if ids else index, 0, -5)
		it.node.add_child(spot)
		it.spots[index] = spot
	it.ai = guard({team = &"guards", persistent_id = &"guard"}, Vector3.ZERO, it.node)
	it.squad.add_member(it.ai)
	it.thief = player(Vector3(0, 0, -5), {persistent_id = &"thief"}, it.node)
	return it


func hunted_room(ids: bool) -> Dictionary:
	bake()
	var it := room(ids)
	await settle()
	await until(func(): return it.squad.get_alert() == APS.SQUAD_ALARMED)
	it.spots[0].enter(it.thief)
	await until(func(): return it.squad.get_alert() == APS.SQUAD_SEARCHING)
	return it


func check_hunt_goes_on(bytes: PackedByteArray, ids: bool):
	var it := room(ids, [1, 0])
	equal(APS.load_state(bytes), OK)
	equal([it.squad.get_alert(), it.search.is_searching()], [APS.SQUAD_SEARCHING, true])
	await seconds(2)
	equal([it.spots[0].get_occupant(), it.spots[1].get_occupant()], [it.thief, null])
	equal([it.ai.can_see(it.thief), it.search.get_target()], [false, it.thief])
	it.node.free()


func test_a_squad_a_search_and_a_spot_are_known_by_id_or_by_team_squad_and_place():
	for ids in [false, true]:
		var old := await hunted_room(ids)
		var bytes := APS.save_state()
		old.node.queue_free()
		await check_hunt_goes_on(bytes, ids)


func test_the_golden_save_opens_whole():
	bake()
	await settle()
	await check_hunt_goes_on(FileAccess.get_file_as_bytes(GOLDEN), false)


func test_two_spawned_lockers_in_one_place_are_told_apart():
	var spawn := func():
		var level: Node3D = place(Node3D.new())
		for index in 2:
			level.add_child(configure(Node3D.new(), {name = "Locker"}))
			place(APSHidingSpot.new(), Vector3.ZERO, level.get_child(-1))
		return [level, level.get_child(1).get_child(0), player(Vector3.ZERO, {}, level)]
	var old: Array = spawn.call()
	old[1].enter(old[2])
	var bytes := APS.save_state()
	old[0].free()
	var new: Array = spawn.call()
	APS.load_state(bytes)
	equal(new[1].get_occupant(), new[2])


func test_a_guard_that_is_gone_gives_its_mind_to_no_other():
	var thief := player()
	var gone := guard()
	gone.get_parent().name = "Sentry"
	await until_state(gone, thief, APS.STATE_DETECTED)
	var bytes := APS.save_state()
	gone.get_parent().free()
	var other := guard()
	other.get_parent().name = "Cook"
	await one_error(["Sentry"], func(): APS.load_state(bytes))
	equal(other.get_known_targets(), [])


func test_a_load_resets_an_ai_that_is_out_of_the_tree():
	var ai := guard()
	var thief := player()
	var actor := ai.get_parent()
	remove_child(actor)
	var bytes := APS.save_state()
	add_child(actor)
	await until_state(ai, thief, APS.STATE_DETECTED)
	remove_child(actor)
	equal([APS.load_state(bytes), ai.get_known_targets()], [OK, []])
	actor.free()


func test_anything_but_bytes_says_how_to_put_a_save_in_json():
	var ai := guard()
	for saver in [APS, ai]:
		var bytes: PackedByteArray = saver.save_state()
		for value in [JSON.parse_string(JSON.stringify(bytes)), Array(bytes), null, 3]:
			var attempt := func(): equal(saver.load_state(value), ERR_INVALID_DATA)
			await one_error(["load_state", "JSON", "Marshalls.raw_to_base64"], attempt)
		var text := JSON.stringify(Marshalls.raw_to_base64(bytes))
		equal(saver.load_state(Marshalls.base64_to_raw(JSON.parse_string(text))), OK)


func test_survivors_that_are_numbered_anew_keep_their_own_minds():
	var thief := player()
	var level: Node3D = place(Node3D.new())
	var ais := [0, 0, 90].map(func(x): return guard({}, Vector3(x, 0, 0), level))
	ais[0].get_parent().free()
	await until_state(ais[1], thief, APS.STATE_DETECTED)
	var bytes := APS.save_state()
	level.free()
	level = place(Node3D.new())
	ais = [0, 90].map(func(x): return guard({}, Vector3(x, 0, 0), level))
	APS.load_state(bytes)
	equal(ais.map(func(ai): return ai.get_known_targets()), [[thief], []])
