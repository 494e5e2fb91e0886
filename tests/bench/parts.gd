extends "res://tests/bench/benchmark.gd"
## What each node costs with one under every guard: to enter the tree, on a tick, and to leave.
## Vision cones have a benchmark of their own.

const SCRIPTS := {
	APSBlackboard = preload("res://addons/aps/parts/blackboard.gd"),
	APSReplica = preload("res://addons/aps/parts/replica.gd"),
	APSDetectionMeter = preload("res://addons/aps/ui/detection_meter.gd"),
}
const TWINS := [
	"APSPerception",
	"APSTarget",
	"APSTrail",
	"APSSearch",
	"APSEqsQuery",
	"APSEnvironment",
	"APSHidingSpot",
	"APSCoverPoint",
	"APSSmartObject",
]
const PHASES := ["entering", "an idle tick", "a busy tick", "leaving"]
const WORST := 10
const PIXELS := 32.0

var _tree: SceneTree
var _level: Node
var _is_2d: bool


func run() -> void:
	_tree = yard.get_tree()
	_tree.root.remove_child(yard)
	var costs := {10: {}, 1000: {}}
	for is_2d in [false, true]:
		_is_2d = is_2d
		for count in costs:
			for type in SCRIPTS.keys() + TWINS + ["APSSquad"]:
				await _measure(type, count, costs[count])
	var titles: Array = costs[1000].keys()
	titles.sort_custom(func(a, b): return costs[1000][a] > costs[1000][b])
	var ticks := titles.filter(func(title): return title.ends_with("tick"))
	var others := titles.filter(func(title): return title not in ticks)
	for title in ticks.slice(0, WORST) + others.slice(0, WORST):
		report(title + ", us for each of 10", costs[10][title], 1)
		report(title + ", us for each of 1,000", costs[1000][title], 1)
	_is_2d = false
	await _compare_online()
	await _compare_squads()
	_tree.root.add_child(yard)


## Notes the microseconds that each node adds to each phase. Busy guards all see one player.
func _measure(type: String, count: int, costs: Dictionary) -> void:
	var actors := _new_level(count)
	var player := _add_actor(-2.0)
	var mark := _make("APSTarget")
	player.add_child(mark)
	var bare := await _idle_and_busy_usec(mark, actors)
	var nodes := actors.map(func(_actor): return _make(type))
	for index in count:
		if type == "APSTrail":
			actors[index].add_child(_make("APSTarget"))
		elif type == "APSSquad":
			nodes[index].add_member(actors[index].get_child(0))
	if type == "APSTrail":
		bare = await _idle_and_busy_usec(mark, actors)
	var entering := _usec(func(): range(count).map(func(i): actors[i].add_child(nodes[i])))
	var ticks := await _idle_and_busy_usec(mark, actors)
	var leaving := _usec(func(): nodes.map(func(node): node.free()))
	var title := "%s in %s" % [type, "2D" if _is_2d else "3D"]
	var totals := [entering, ticks[0] - bare[0], ticks[1] - bare[1], leaving]
	for index in PHASES.size():
		costs["%s: %s" % [title, PHASES[index]]] = totals[index] / count
	if type in SCRIPTS and count == 1000:
		report(title + ": idle guards with one each, over those without", ticks[0] / bare[0])
	_level.free()


## A server and a client in this process, over 127.0.0.1, each with 1,000 idle guards.
func _compare_online() -> void:
	var peers := [ENetMultiplayerPeer.new(), ENetMultiplayerPeer.new()]
	peers[0].set_bind_ip("127.0.0.1")
	peers[0].create_server(0)
	peers[1].create_client("127.0.0.1", peers[0].host.get_local_port())
	var levels := []
	var actors := []
	for peer in peers:
		actors += _new_level(1000)
		levels.append(_level)
		_tree.set_multiplayer(SceneMultiplayer.new(), _level.get_path())
		_level.multiplayer.multiplayer_peer = peer
	await _tick_usec()
	var bare := await _tick_usec()
	for index in actors.size():
		actors[index].name = str(index % 1000)
		actors[index].add_child(_make("APSReplica"), true)
	for turn in 3:
		await _tick_usec()
	if not actors.all(func(actor): return actor.get_child(0).call(&"_is_in_play")):
		push_error("the client has not heard of every guard")
	report("APSReplica with a client: the same ratio", await _tick_usec() / bare)
	for level in levels:
		level.multiplayer.multiplayer_peer.close()
		var path: NodePath = level.get_path()
		level.free()
		_tree.set_multiplayer(null, path)


## Ten times the squads should cost ten times as much, whether they are many or large.
func _compare_squads() -> void:
	for case in [["squads of five", 30, 5, 300, 5], ["members of one squad", 1, 150, 1, 1500]]:
		var few := await _time_squads(case[1], case[2])
		var many := await _time_squads(case[3], case[4])
		report("Ten times the %s: ratio for building" % case[0], many[0] / few[0], 1)
		report("Ten times the %s: ratio for a busy tick" % case[0], many[1] / few[1], 1)


func _time_squads(count: int, size: int) -> Array:
	var actors := _new_level(count * size)
	var mark := _make("APSTarget")
	_add_actor(-2.0).add_child(mark)
	var build := func():
		for index in count:
			var squad := APSSquad.new()
			_level.add_child(squad)
			for actor in actors.slice(index * size, (index + 1) * size):
				squad.add_member(actor.get_child(0))
			squad.get_members()
	var best := INF
	for turn in 5:
		_level.find_children("*", "APSSquad", false, false).map(func(squad): squad.free())
		best = minf(best, _usec(build))
	var times := [best, (await _idle_and_busy_usec(mark, actors))[1]]
	_level.free()
	return times


## Guards of one team in a row, who face a point 2 m before the first.
func _new_level(count: int) -> Array:
	_level = Node.new()
	_tree.root.add_child(_level)
	_level.add_child(Camera3D.new())
	var actors := range(count).map(func(index): return _add_actor(index * 0.005))
	for actor in actors:
		actor.add_child(_make("APSPerception"))
	return actors


func _add_actor(metres: float) -> Node:
	var actor: Node = Node2D.new() if _is_2d else Node3D.new()
	actor.position = Vector2(-metres * PIXELS, 0) if _is_2d else Vector3(0, 0, metres)
	_level.add_child(actor)
	return actor


func _make(type: String) -> Node:
	if type in SCRIPTS:
		var part: Node = SCRIPTS[type].new()
		part.set(&"blackboard", {})
		return part
	var node: Node = ClassDB.instantiate(type + ("2D" if _is_2d and type in TWINS else ""))
	if type == "APSPerception":
		node.team = &"guards"
	return node


func _idle_and_busy_usec(mark: Node, actors: Array) -> Array:
	mark.enabled = false
	await _tick_usec()
	for actor in actors:
		actor.get_child(0).forget_all_targets()
	var idle := await _tick_usec()
	mark.enabled = true
	await _tick_usec()
	return [idle, await _tick_usec()]


## The mean tick of the quickest of four runs, each of which holds a beat of every sense.
func _tick_usec() -> float:
	var best := INF
	for turn in 4:
		await _tree.physics_frame
		var began := Time.get_ticks_usec()
		for tick in 18:
			await _tree.physics_frame
		best = minf(best, (Time.get_ticks_usec() - began) / 18.0)
	return best


func _usec(work: Callable) -> float:
	var began := Time.get_ticks_usec()
	work.call()
	return Time.get_ticks_usec() - began
