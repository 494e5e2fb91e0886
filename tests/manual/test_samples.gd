extends "res://tests/manual/recipes.gd"
## Runs each GDScript sample of the manual, straight from its page. The second sample of memory.md
## is given to `_memory_2`, and so on.

## test_tutorials.gd plays these pages whole.
const TUTORIALS := [Tutorial.PAGE_3D, Tutorial.PAGE_2D]
const PERCEPTION := "@onready var perception: APSPerception = $APSPerception\n"


func test_every_sample_does_what_its_page_says():
	for page in pages():
		var samples := samples_of(page) if page not in TUTORIALS else []
		for index in samples.size():
			var trial := "_%s_%d" % [page.get_file().get_basename().to_lower(), index + 1]
			trial = trial.replace("-", "_").replace("_2d", "_page_2d")
			if check(has_method(trial), "write %s, to run a sample of %s" % [trial, page]):
				var earlier := failures.size()
				await call(trial, samples[index])
				check(failures.size() == earlier, "(that was in %s)" % trial)
				await clear_level()


func _readme_1(sample: String):
	var printed := Printed.new()
	OS.add_logger(printed)
	scripted(sample)
	player()
	await until(func(): return "Spotted Player by vision" in printed.lines)
	OS.remove_logger(printed)


func _readme_2(sample: String):
	var printed := Printed.new()
	OS.add_logger(printed)
	scripted_2d(sample)
	var thief: Node2D = place(configure(Node2D.new(), {name = "Player"}), Vector2(160, 0))
	thief.add_child(APSTarget2D.new())
	await until(func(): return "Spotted Player by vision" in printed.lines)
	OS.remove_logger(printed)


func _guards_1(sample: String):
	ground()
	var actor := body()
	remove_child(actor)
	actor.request_ready()
	actor.set_script(compile("extends CharacterBody3D\n" + sample))
	actor.add_child(APSPerception.new())
	actor.add_child(APSGuard.new(), true)
	add_child(actor)
	player()
	for task in [APS.TASK_HELD, APS.TASK_CHASE]:
		var tasks := []
		actor.get_node("APSGuard").task_changed.connect(
			func(_previous, current): tasks.append(current)
		)
		await until(func(): return task in tasks)
	actor.get_node("APSGuard").target_reached.disconnect(actor.attack)
	await seconds(1.1)


func _coverage_1(sample: String):
	var printed := Printed.new()
	OS.add_logger(printed)
	var coverage := preload("res://tests/coverage/recording.gd").build(self)
	var level: Node = configure(Node3D.new(), {script = compile("extends Node3D\n" + sample)})
	coverage.reparent(level)
	await place(level).check_level(Vector3(-7, 0, 2), Vector3(0, 0, -6))
	check(printed.lines[-2].match("The vault is watched ??% of the time"), printed.lines[-2])
	check(printed.lines[-1].begins_with("You can be there in"))
	OS.remove_logger(printed)


func _page_2d_1(sample: String):
	var actor := scripted_2d(sample)
	var thief: Node2D = place(Node2D.new(), Vector2(-160, 0))
	thief.add_child(APSTarget2D.new())
	actor.velocity = Vector2.LEFT
	actor.play()
	await until_state(actor.get_node("APSPerception2D"), thief, APS.STATE_TRACKED)


func _page_2d_2(sample: String):
	var level: Node = configure(Node2D.new(), {script = compile("extends Node2D\n" + sample)})
	var grid: Node = place(configure(APSGrid2D.new(), {name = "APSGrid2D"}), Vector2.ZERO, level)
	var walls: Node = configure(TileMapLayer.new(), {name = "Walls", tile_set = TileSet.new()})
	walls.set_cell(Vector2i(2, 1), 0, Vector2i.ZERO)
	level.add_child(walls)
	add_child(level)
	check(grid.blocks_sight(Vector2i(2, 1)))
	level.open_door(Vector2i(2, 1))
	check(not grid.blocks_sight(Vector2i(2, 1)))


func _page_2d_3(sample: String):
	var printed := Printed.new()
	OS.add_logger(printed)
	var level: Node = place(
		configure(Node2D.new(), {script = compile("extends Node2D\n" + sample)}), Vector2.ZERO
	)
	var monster: Node = place(configure(Node2D.new(), {name = "Monster"}), Vector2.ZERO, level)
	monster.add_child(configure(APSPerception2D.new(), {name = "APSPerception2D"}))
	place(Node2D.new(), Vector2(160, 0)).add_child(APSTarget2D.new())
	await ticks(1)
	await physics_open()
	level.end_turn()
	level.end_turn()
	check("The monster has noticed you" in printed.lines)
	OS.remove_logger(printed)
	APS.manual_time = false


func _senses_1(sample: String):
	var dog := scripted(sample)
	dog.play()
	await until_state(dog.get_node("APSPerception"), player(Vector3(0, 0, 14)), APS.STATE_TRACKED)
	equal(preset("guard_dog").smell.max_range, 12.0, "the preset itself:")


func _senses_2(sample: String):
	var actor := scripted(sample, "var player: Node3D\nvar can: Node3D")
	var ai: APSPerception = actor.get_node("APSPerception")
	configure(
		actor, {player = player(Vector3(0, 0, 3)), can = place(Node3D.new(), Vector3.RIGHT * 6)}
	)
	await ticks(3)
	actor.play()
	await until(func(): return actor.player in ai.get_known_targets() and ai.get_place_beliefs())


func _senses_3(sample: String):
	var ai := guard({profile = profile({custom_senses = [compile(sample).new()]})})
	var thief := player(Vector3(0, 0, 5))
	near(await reading(ai, thief, &"heat"), 0.0)
	thief.add_to_group(&"burning")
	near(await reading(ai, thief, &"heat"), 0.8)


func _memory_1(sample: String):
	var members := "var player: Node3D\nvar goals := []\nfunc walk_to(at): goals.append(at)\n"
	var actor := scripted(sample, PERCEPTION + members)
	actor.player = player()
	for escape in 3:
		actor.play()
		equal(actor.goals, [], "after %d escapes:" % escape)
		await until_state(actor.perception, actor.player, APS.STATE_TRACKED)
		var screen := wall()
		await seconds(5)
		screen.free()
	actor.play()
	equal(actor.goals, [actor.player.position])


func _memory_2(sample: String):
	var actor := scripted(sample, PERCEPTION)
	var bully := player(Vector3(0, 0, 5))
	actor.perception.profile = preset("soldier")
	actor.perception.ai_damaged.connect(actor._on_damaged)
	for hit in 3:
		check(not actor.is_an_enemy(bully))
		actor.perception.report_damage(bully, 10)
		await seconds(0.3)
	check(actor.is_an_enemy(bully))


func _queries_1(sample: String):
	var actor := await under_fire(sample)
	await actor.play()
	check_in_cover(actor.get_node("NavigationAgent3D").target_position)


func _queries_2(sample: String):
	var members := [
		"enum State { TAKE_COVER, FIGHT }",
		"var state := State.TAKE_COVER",
		"@onready var cover_query: APSEqsQuery = $APSEqsQuery",
		"@onready var agent: NavigationAgent3D = $NavigationAgent3D",
	]
	var actor := await under_fire(sample, "\n".join(members))
	actor._enter_take_cover()
	actor._exit_take_cover()
	equal([actor.state, actor.agent.target_position], [0, Vector3.ZERO], "cancelled:")
	await actor._enter_take_cover()
	check_in_cover(actor.agent.target_position)
	actor.get_node("APSPerception").forget_all_targets()
	await actor._enter_take_cover()
	equal(actor.state, 1, "with no threat to hide from:")


func _behaviour_trees_5(sample: String):
	var members := [
		"enum { FAILURE, RUNNING, SUCCESS }",
		"class TaskBoard:",
		"	var values := {}",
		"	func get_var(key): return values.get(key)",
		"	func set_var(key, value): values[key] = value",
		"var blackboard := TaskBoard.new()",
		"@onready var query: APSEqsQuery = $APSEqsQuery",
	]
	var actor := await under_fire(sample, "\n".join(members))
	actor._enter()
	equal(actor._tick(0), actor.RUNNING)
	await until(func(): return actor._tick(0) == actor.SUCCESS)
	check_in_cover(actor.blackboard.get_var(&"Ai_TacticalTarget"))


func _saving_1(sample: String):
	var actor := scripted(sample, PERCEPTION)
	var thief := player()
	await until_state(actor.perception, thief, APS.STATE_TRACKED)
	var file := FileAccess.create_temp(FileAccess.WRITE_READ)
	actor.save_game(file)
	actor.perception.forget_all_targets()
	file.seek(0)
	actor.load_game(file)
	equal(actor.perception.get_state(thief), APS.STATE_TRACKED)


func _searching_1(sample: String):
	bake()
	add_child(APSSearch.new(), true)
	var actor := scripted(sample)
	var thief := player()
	await settle()
	await until_state(actor.perception, thief, APS.STATE_TRACKED)
	thief.position = Vector3(0, 0, 15)
	await until(actor.search.is_searching)
	await until(func(): return actor.get_node("NavigationAgent3D").target_position.length() > 2)


func _indoors_1(sample: String):
	wall(Vector3(-9, 0, -2), Vector3(22, 3, 0.2))
	bake()
	add_child(APSAcoustics.new())
	var actor := scripted(sample, PERCEPTION)
	actor.perception.ai_hear.connect(actor._on_hear)
	await settle()
	APS.emit_sound(player(Vector3(0, 0, -4)), preset("sounds/sprint"))
	await seconds(0.5)
	near(-actor.basis.z, Vector3(2, 0, -1.9).normalized(), 0.1)


func _indoors_2(sample: String):
	bake()
	add_child(APSSearch.new(), true)
	var members := [
		'@onready var search: APSSearch = $"../APSSearch"',
		"@onready var agent: NavigationAgent3D = $NavigationAgent3D",
	]
	var actor := scripted(sample, PERCEPTION + "\n".join(members))
	var locker: APSHidingSpot = place(APSHidingSpot.new(), Vector3(6, 0, 6))
	var thief := player(locker.position)
	locker.enter(thief)
	await settle()
	actor.search.add_searcher(actor.perception)
	actor.search.begin_at(Vector3(3, 0, 3))
	var walk_until_found := func():
		actor.position = actor.position.move_toward(actor.agent.target_position, 0.05)
		return actor.perception.get_state(thief) == APS.STATE_DETECTED
	await until(walk_until_found, 40.0)
	equal(locker.get_occupant(), null)


func _indoors_3(sample: String):
	wall(Vector3(0, 0, -4), Vector3(40, 3, 0.2))
	bake()
	var locker: APSHidingSpot = place(APSHidingSpot.new(), Vector3(0, 0, -8))
	var door := scripted(sample)
	link(Vector3(0, 0.5, -3), Vector3(0, 0.5, -5), {name = "NavigationLink3D"}).reparent(door)
	var search := APSSearch.new()
	add_child(search)
	search.add_searcher(with_sense("hearing", {}, Vector3(9, 0, 9)))
	for is_locked in [true, false]:
		door.set_locked(is_locked)
		await settle()
		search.begin_at(Vector3(0, 0, -1))
		await seconds(6)
		for inside in [locker.position, Vector3(2, 0, -7)]:
			equal(search.get_probability_at(inside) == 0, is_locked)


func _worlds_1(sample: String):
	var level: Node3D = place(Node3D.new())
	var ai := guard({}, Vector3.ZERO, level)
	var thief := player(Vector3(0, 0, -5), {}, level)
	await until_state(ai, thief, APS.STATE_DETECTED)
	var actor := scripted(sample, "var level: Node3D\nvar offset := Vector3(500, 0, 0)")
	actor.level = level
	actor.play()
	near(ai.get_last_known_position(thief), Vector3(500, 0, -5))


func _squads_1(sample: String):
	bake()
	var actor := scripted(sample, PERCEPTION + "var squad := APSSquad.new()")
	actor.squad.search = APSSearch.new()
	[actor.squad, actor.squad.search].map(add_child)
	actor.squad.add_member(actor.perception)
	actor.perception.ai_evidence_found.connect(actor._on_evidence_found)
	player(Vector3(0, 0, -5), {place_tag = &"Body"})
	await until(func(): return actor.squad.get_alert() == APS.SQUAD_SEARCHING)


func _squads_2(sample: String):
	var dog := scripted(sample, PERCEPTION + "@onready var agent = $NavigationAgent3D")
	dog.perception.profile = profile({smell = sense("smell")})
	dog.perception.ai_trail_found.connect(dog._on_trail_found)
	var hare := player(Vector3.FORWARD)
	hare.add_child(APSTrail.new())
	await glide(hare, Vector3.FORWARD * 6, 2.0)
	var walk_to_the_end := func():
		dog.position = dog.position.move_toward(dog.agent.target_position, 0.05)
		return dog.position.distance_to(hare.position) < 1.5
	await until(walk_to_the_end)


func _squads_3(sample: String):
	scripted(sample).get_node("APSPerception").free()
	var settings := {team = &"empire", profile = preset("soldier")}
	var soldiers := [guard(settings, Vector3.RIGHT), guard(settings, Vector3(2, 0, -20))]
	var civilian := player(Vector3(0, 0, -5), {team = &"civilians"})
	await until_state(
		soldiers[1], player(Vector3(1, 0, -8), {team = &"rebels"}), APS.STATE_DETECTED
	)
	equal(soldiers[0].get_state(civilian), APS.STATE_UNDETECTED)
	soldiers[0].report_damage(civilian, 10)
	await until_state(soldiers[1], civilian, APS.STATE_DETECTED)
	APS.set_relation(&"empire", &"rebels", APS.RELATION_NEUTRAL)
	await seconds(0.5)
	equal(soldiers[0].get_known_targets(), [civilian], "after a truce:")
	APS.reset_conditions()


func _squads_4(sample: String):
	var actor := scripted(sample, PERCEPTION + "var squad := APSSquad.new()")
	add_child(actor.squad)
	actor.squad.add_member(actor.perception)
	var players := [player(), player(Vector3(0, 0, 5))]
	await until(func(): return actor.danger_to(players[0]) > 0.6)
	equal(actor.danger_to(players[1]), 0.0)


func _behaviour_trees_1(_sample: String):
	var add_brain := func(actor):
		var board := {}
		actor.get_node("APSBlackboard").blackboard = board
		var run := func(task): return actor.call(task, func(entry): return board[entry])
		actor.add_child(configure(Ticker.new(), {each_tick = func(): TASKS.any(run)}))
	await play_story(add_brain)


func _behaviour_trees_2(sample: String):
	var leaves := TASKS.map(func(task): return configure(leaf_of(sample).new(), {task = task}))
	var board := Board.new()
	var add_brain := func(actor):
		var run := func(leaf):
			leaf.before_run(actor, board)
			return leaf.tick(actor, board) == leaf.RUNNING
		actor.add_child(configure(Ticker.new(), {each_tick = func(): leaves.any(run)}))
	await play_story(add_brain)


func _behaviour_trees_3(sample: String):
	var leaves := TASKS.map(func(task): return configure(leaf_of(sample).new(), {task = task}))
	var board := LimboBoard.new()
	var add_brain := func(actor):
		leaves.map(func(leaf): configure(leaf, {agent = actor, blackboard = board})._setup())
		var run := func(leaf): return leaf._tick(0) == leaf.RUNNING
		actor.add_child(configure(Ticker.new(), {each_tick = func(): leaves.any(run)}))
	await play_story(add_brain)


func _behaviour_trees_4(sample: String):
	var state := compile("extends Node\nsignal state_physics_processing(delta: float)")
	var add_brain := func(actor):
		var chart: Node = configure(Chart.new(), {name = "StateChart"})
		chart.add_child(configure(Node.new(), {name = "Root"}))
		for task in TASKS:
			chart.get_child(0).add_child(configure(state.new(), {name = task}))
		[chart, compile(sample).new()].map(actor.add_child)
	await play_story(add_brain)


func _multiplayer_1(sample: String):
	var shooter := scripted(sample)
	var ai := guard({}, Vector3(0, 0, -10))
	await ticks(3)
	shooter.fire()
	await until_state(ai, shooter, APS.STATE_DETECTED)
