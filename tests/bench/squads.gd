extends "res://tests/bench/watching.gd"
## What neutrals, squads and trails cost, for default guards in the middle of the yard.

const ROUNDS := 9

var _random := RandomNumberGenerator.new()
var _calls := 0


func run() -> void:
	_random.seed = 1
	await _compare_neutrals()
	await _compare_squads("Two squads of 100 that fight each other", true)
	await _compare_squads("Two squads of 100 after one player", false)
	await _compare_trails()


func _compare_neutrals() -> void:
	guards = _crowd(50, Vector3.ZERO, 30.0)
	var others := _crowd(200, Vector3.ZERO, 30.0)
	_join(&"guards", add_aps(null, others))
	for other in others:
		other.get_child(0).team = &"others"
	var relate := func(relation): APS.set_relation(&"guards", &"others", relation)
	var titles := ["200 hostiles around 50 guards", "200 neutrals around 50 guards"]
	await _compare(titles, relate.bind(APS.RELATION_HOSTILE), relate.bind(APS.RELATION_NEUTRAL))
	APS.reset_conditions()
	_clear(others)


## Each side stands in a block, and the blocks are 20 m apart.
func _compare_squads(title: String, are_enemies: bool) -> void:
	guards = _crowd(100, Vector3.LEFT * 10, 20.0) + _crowd(100, Vector3.RIGHT * 10, 20.0)
	var player := _crowd(1, Vector3.ZERO, 0.0)
	var perceptions := add_aps(null, guards if are_enemies else player)
	var squads := [APSSquad.new(), APSSquad.new()]
	for side in 2:
		squads[side].call_started.connect(func(_member, _target): _calls += 1)
		yard.add_child(squads[side])
		_join([&"red", &"blue"][side], perceptions.slice(100 * side, 100 * side + 100))
	var enlist := func(teams):
		for side in 2:
			squads[side].team = teams[side]
		for perception in perceptions:
			perception.forget_all_targets()
	_calls = 0
	var titles := [title + ", with no APSSquad", title]
	await _compare(titles, enlist.bind([&"", &""]), enlist.bind([&"red", &"blue"]))
	report(title + ": calls in a turn", float(_calls) / ROUNDS, 0)
	_clear(squads + player)


## The marks are laid far from every guard, by actors who have since been switched off.
func _compare_trails() -> void:
	guards = yard.add_guards(20, 10)
	add_aps(null, yard.walkers)
	var makers: Array[Node3D] = []
	var lay := func():
		makers.assign(_crowd(50, Vector3(500, 0, 0), 100.0))
		for maker in makers:
			var trail := APSTrail.new()
			trail.lifetime = 1000
			trail.senses = [&"vision"]
			maker.add_child(APSTarget.new())
			maker.add_child(trail)
		await time_ticks(func(): makers.map(func(it): it.position.z += 1.0), 1000)
		for maker in makers:
			maker.get_children().map(func(child): child.free())
	var titles := ["200 guards with no trail", "200 guards with 51,200 marks out of reach"]
	await _compare(titles, func(): makers.map(func(it): it.free()), lay)
	_clear(makers)


## Times two setups in turns. Each turn's first two seconds are not counted.
func _compare(titles: Array, plain: Callable, other: Callable) -> void:
	var samples := [[], [], []]
	for lap in ROUNDS:
		for index in 2:
			await [plain, other][index].call()
			await time_ticks()
			var times := await time_ticks(func(): pass, 2 * TICKS)
			samples[index].append(times.reduce(func(sum, ms): return sum + ms) / times.size())
		samples[2].append(samples[1][-1] / samples[0][-1])
	for index in 2:
		report(titles[index] + ": mean tick, ms", median(samples[index]), 3)
	report(titles[1] + ": ratio", median(samples[2]))


func _crowd(count: int, center: Vector3, side: float) -> Array[Node3D]:
	var crowd: Array[Node3D] = []
	for index in count:
		var actor := Node3D.new()
		actor.position = center + side * Vector3(_random.randf() - 0.5, 0, _random.randf() - 0.5)
		actor.rotation.y = _random.randf() * TAU
		yard.add_child(actor)
		crowd.append(actor)
	return crowd


func _join(team: StringName, perceptions: Array) -> void:
	for perception in perceptions:
		perception.team = team


func _clear(nodes: Array) -> void:
	remove_aps()
	remove_guards()
	nodes.map(func(node): node.free())
