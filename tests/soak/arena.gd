extends "res://tests/worlds/chunks.gd"
## The soak's scene: a small yard with one of everything, and the words for filling it.

const HALF_SIDE := 7.0
const QUERIES := ["find_cover", "flank", "dark_hiding_place", "smart_object_slot"]
const SENSES := [
	"vision", "hearing", "smell", "vibration", "echolocation", "touch", "damage", "pain"
]

## Called as (event, actor) from every handler and script that APS runs. It and `random` are set
## before the scene enters the tree.
var on_event: Callable

## What ends the names of this arena's classes and groups: "2D" or nothing.
var suffix := ""
## Where actors can be moved to: two plain nodes, and another world.
var parents: Array[Node] = []
var hunt: Node
var coverage: Node
## One serves both arenas.
var acoustics: APSAcoustics

var _regions := []
var _chunks := {}


class Sixth:
	extends APSCustomSense
	var on_event: Callable

	func _evaluate(perception, _target):
		on_event.call("_evaluate", perception.get_parent())
		return 0.2

	func _evaluate_2d(perception, _target):
		on_event.call("_evaluate", perception.get_parent())
		return 0.2


class Whim:
	extends APSEqsCustomTest
	var on_event: Callable

	func _score(at, _contexts):
		on_event.call("_score", null)
		return absf(sin(at.x))

	func _score_2d(at, _contexts):
		on_event.call("_score", null)
		return absf(sin(at.x))


class Actor:
	extends CharacterBody3D
	signal damaged(instigator: Node3D, amount: float)
	var on_event: Callable
	var goal := Vector3.ZERO

	func _physics_process(_delta):
		var step := (goal - position) * Vector3(1, 0, 1)
		# On its own thread, physics takes a tick to give a body its space.
		if step.length() > 0.5 and PhysicsServer3D.body_get_space(get_rid()).is_valid():
			rotation.y = atan2(-step.x, -step.z)
			velocity = step.normalized() * 2.5
			move_and_slide()

	func get_aps_stance():
		on_event.call("get_aps_stance", self)
		return APS.STANCE_AUTO

	func get_aps_health():
		on_event.call("get_aps_health", self)
		return 0.9


func _ready():
	build_level()
	hunt = make("APSSearch")
	add_child(hunt)
	hunt.search_ended.connect(func(_found): on_event.call("search_ended", null))
	coverage = make("APSCoverage")
	add_child(coverage)
	coverage.recording_finished.connect(_on_recording_finished)
	for index in 3:
		spawn_crate()
		spawn_prop()
		spawn_guard()
	spawn_thief()
	spawn_squad()
	rebake()


func build_level():
	wall(Vector3(0, -1, 0), Vector3(2 * HALF_SIDE, 1, 2 * HALF_SIDE))
	parents = [Node3D.new(), Node3D.new(), configure(SubViewport.new(), {own_world_3d = true})]
	for part in parents:
		add_child(part, true)
	for world in [self, parents[2]]:
		_regions.append(place(NavigationRegion3D.new(), Vector3.ZERO, world))
	place(Camera3D.new(), Vector3(0, 3, 12))
	acoustics = APSAcoustics.new()
	$Arena2D.acoustics = acoustics
	add_child(acoustics)


## A node of this class, or of its 2D twin, with the name of the 3D class.
func make(type: String, settings := {}) -> Node:
	return configure(ClassDB.instantiate(type + suffix), settings.merged({name = type}))


## Calls this method of APS, or its 2D twin.
func call_aps(method: String, arguments: Array):
	APS.callv(method + ("_2d" if suffix else ""), arguments)


func pick(list: Array):
	return list[random.randi() % list.size()] if list else null


func chance(share: float) -> bool:
	return random.randf() < share


func anywhere():
	return Vector3(random.randf_range(-1, 1), 0, random.randf_range(-1, 1)) * (HALF_SIDE - 1)


## Moves every level, and returns by how much.
func shift(direction: float):
	for level in get_tree().root.get_children():
		if level is Node3D:
			level.position += Vector3(3, 0, -2) * direction
	return Vector3(3, 0, -2) * direction


func rebake():
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	var geometry := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(mesh, geometry, self)
	NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)
	for baked_region in _regions:
		baked_region.navigation_mesh = mesh


## Loads or unloads one of a row of regions beside the yard, with a link to it.
func stream():
	var index := random.randi() % 4
	if index in _chunks:
		_chunks[index].queue_free()
		_chunks.erase(index)
		return
	var at := Vector3(HALF_SIDE + 3 + 6 * index, 0.5, 0)
	var side: int = pick([2, 12])
	_chunks[index] = region(grid(side, 6.0 / side), at, {travel_cost = pick([1, 5])})
	link(at, Vector3(HALF_SIDE - 1, 0.5, 0)).reparent(_chunks[index])


func move_walls():
	var crate: Node = pick(get_tree().get_nodes_in_group(&"crates"))
	if crate:
		crate.position = anywhere()


func spawn_crate():
	wall(anywhere(), Vector3(2, pick([1, 3]), 0.6), &"crates")


func spawn_prop():
	var lamp: Node3D = configure(OmniLight3D.new(), {shadow_enabled = true})
	var shade: Node3D = configure(APSEnvironment.new(), {override_light = true, light_level = 0.2})
	var clue := Node3D.new()
	mark(clue, {place_tag = &"Clue"})
	var thrown := ball(anywhere() + Vector3.UP, anywhere())
	remove_child(thrown)
	var kinds := [lamp, shade, clue, thrown, APSCoverPoint.new(), APSSmartObject.new()]
	kinds += [APSHidingSpot.new(), APSHidingSpot.new()]
	var prop: Node3D = kinds.pop_at(random.randi() % kinds.size())
	place(prop, anywhere() + Vector3.UP / 2).add_to_group(&"props")
	for unused in kinds:
		unused.free()


func spawn_clue(at) -> Node:
	var clue := Node3D.new()
	mark(clue, {place_tag = &"Clue"})
	return place(clue, at)


func spawn_squad():
	var settings := {team = pick([&"", &"red", &"blue"]), call_delay = pick([0, 1])}
	var squad: APSSquad = configure(APSSquad.new(), settings.merged({search = hunt}))
	_listen_to(squad, squad)
	squad.add_to_group("squads" + suffix)
	add_child(squad, true)


func spawn_thief():
	var actor := _actor("thieves")
	actor.add_child(make("APSTrail", {senses = [&"smell", &"vision"]}), true)
	match random.randi() % 3:
		0:
			actor.add_child(make("APSTarget", {persistent_id = "thief %d" % random.randi()}))
		1:
			actor.add_to_group(&"aps_targets")
		2:
			APS.register_target(actor)


func spawn_guard() -> Node:
	var actor := _actor("guards")
	var settings := {name = "Perception", profile = any_profile(), team = pick([&"red", &"blue"])}
	var query := make("APSEqsQuery", {name = "Query", auto_run = false})
	configure(query, {claim_cover = true, claim_smart_object = true, blackboard = {}})
	for node in [make("APSPerception", settings), query]:
		actor.add_child(node)
		_listen_to(node, actor)
	actor.add_child(APSDetectionMeter.new())
	if chance(0.2):
		actor.add_child(make("APSVisionCone"))
	if chance(0.3):
		var choices := {roam_radius = pick([0, 8]), move_body = chance(0.7)}
		actor.add_child(make("APSGuard", choices))
		_listen_to(actor.get_child(-1), actor)
	if chance(0.5):
		actor.add_child(make("APSTarget"))
	return actor


func any_profile() -> APSProfile:
	if chance(0.5):
		return pick([null, preset("soldier"), preset("zombie"), preset("guard_dog")])
	var made := profile({}, {max_tracked_targets = pick([2, 16]), enable_prediction = true})
	for slot in SENSES:
		made.set(slot, sense(slot))
	configure(made.vision, {use_scene_lights = true, pawns_block_sight = chance(0.5)})
	made.touch.auto_wire_overlap_as_grab = true
	if chance(0.3):
		made.custom_senses = [configure(Sixth.new(), {sense_name = &"sixth", on_event = on_event})]
	return made


func any_question() -> APSEqsProfile:
	if chance(0.8):
		return preset("queries/" + pick(QUERIES))
	var whim: Whim = configure(Whim.new(), {on_event = on_event})
	return question(generator("Ring"), [whim], {candidates = 8})


func _on_recording_finished():
	var speed: float = 2.0 * (APS.get_pixels_per_metre() if suffix else 1.0)
	var cells := Array(coverage.get_cell_positions())
	# So small a yard is watched nearly everywhere, so short trips are tried too.
	var start := random.randi() % cells.size()
	for goal in [pick(cells), cells[start - 1]]:
		if coverage.find_unseen_route(cells[start], goal, speed):
			on_event.call("route found", null)
			break
	on_event.call("recording_finished", null)


func _listen_to(node: Node, actor: Node):
	for info in ClassDB.class_get_signal_list(node.get_class(), true):
		var handler := on_event.bind(info.name, actor)
		node.connect(info.name, handler.unbind(info.args.size()) if info.args else handler)


func _actor(group: String) -> Node:
	var actor: Actor = configure(Actor.new(), {on_event = on_event, goal = anywhere()})
	configure(actor, {collision_layer = 2, collision_mask = 3})
	add_shape(actor, configure(CapsuleShape3D.new(), {radius = 0.3, height = 1.8}), Vector3.UP)
	actor.add_to_group(group)
	return place(actor, anywhere(), parents[0])
