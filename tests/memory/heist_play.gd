extends RefCounted
## A seeded level with a squad, a search, lockers and a trail, whose play depends only on the tick.

const SOUNDS := "res://addons/aps/presets/sounds/%s.tres"
const DOG := preload("res://addons/aps/presets/guard_dog.tres")
const LOCKERS := [Vector3(-6, 0, -7), Vector3(6, 0, -7)]
const TICKS := 900

## Each signal as [tick, emitter, signal, its actors, states and flags].
var signals := []
var tick := 0
var level: Node3D

var _words: Node
var _seed: int
var _mesh: NavigationMesh
var _route := []
var _hides_at := 0
var _guards := []
var _spots := []
var _thief: Node3D
var _titles := {}


## `words` is a test that has the words of stage.gd.
func _init(words: Node, play_seed: int):
	_words = words
	_seed = play_seed
	var random := RandomNumberGenerator.new()
	random.seed = play_seed
	var anywhere := func(): return Vector3(random.randf_range(-8, 8), 0, random.randf_range(-9, -3))
	var locker: Vector3 = LOCKERS[random.randi() % 2]
	_route = [anywhere.call(), anywhere.call(), locker, locker, locker, anywhere.call()]
	_hides_at = 2 * TICKS / 5


## Builds the level out of the tree, with no persistent ids. With `is_named` off, Godot makes up
## the names of the guards, the lockers, the squad and the search.
func build(is_named: bool) -> Node3D:
	level = Node3D.new()
	level.name = "Stage"
	var add := func(node: Node, title: String, parent: Node = level):
		_titles[node.get_instance_id()] = title
		if is_named:
			node.name = title
		if node.get_parent():
			node.get_parent().remove_child(node)
		parent.add_child(node)
		return node
	add.call(_words.wall(Vector3(0, -1, 0), Vector3(24, 1, 24)), "Floor")
	add.call(_words.wall(Vector3(_seed % 5 - 2, 0, -2), Vector3(3, 3, 0.3)), "Wall")
	var search: APSSearch = add.call(
		_words.configure(APSSearch.new(), {give_up_time = 4}), "Search"
	)
	var squad := {team = &"guards", search = search}
	_listen(search, "Search")
	_listen(add.call(_words.configure(APSSquad.new(), squad), "Squad"), "Squad")
	_spots = []
	for at in LOCKERS:
		var locker: Node3D = add.call(Node3D.new(), "Locker%d" % _spots.size())
		locker.position = at
		_spots.append(add.call(APSHidingSpot.new(), "Spot%d" % _spots.size(), locker))
	_guards = []
	for index in 3:
		var guard: Node3D = add.call(_unplaced(), "Guard%d" % index)
		var settings := {team = &"guards", profile = DOG if index == 2 else null}
		_listen(add.call(_words.configure(APSPerception.new(), settings), "AI", guard), str(index))
		_guards.append(guard)
	_thief = add.call(_unplaced(), "Thief")
	_thief.add_child(APSTarget.new())
	_thief.add_child(_words.configure(APSTrail.new(), {senses = [&"smell", &"vision"]}))
	add.call(_words.configure(NavigationRegion3D.new(), {navigation_mesh = _mesh}), "Region")
	pose()
	return level


## Bakes the navmesh that every build has. The level must be in the tree.
func bake():
	_mesh = NavigationMesh.new()
	_mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	var geometry := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(_mesh, geometry, level)
	NavigationServer3D.bake_from_source_geometry_data(_mesh, geometry)
	level.get_child(-1).navigation_mesh = _mesh


## Puts everyone where they are on this tick.
func pose():
	var along := 5.0 * mini(tick, TICKS - 1) / TICKS
	_thief.position = _route[int(along)].lerp(_route[int(along) + 1], fmod(along, 1.0))
	for index in _guards.size():
		_guards[index].position = Vector3(7 * index - 7, 0, 4)
		_guards[index].rotation.y = 1.6 * sin(tick / 130.0 + index + _seed)


func enter_the_tree_again():
	for actor in _guards + [_thief]:
		level.remove_child(actor)
		level.add_child(actor)


## Plays on until this tick.
func play_to(last: int):
	while tick < last:
		tick += 1
		pose()
		var spot: APSHidingSpot = _spots[LOCKERS.find(_route[2])]
		if tick == _hides_at:
			spot.enter(_thief)
		elif tick == 2 * _hides_at:
			spot.leave(_thief)
		elif tick % 45 == 0 and not spot.get_occupant():
			APS.emit_sound(_thief, load(SOUNDS % "footstep"))
		await _words.ticks(1)


func _unplaced() -> CharacterBody3D:
	var actor: CharacterBody3D = _words.body()
	_words.remove_child(actor)
	return actor


func _listen(node: Node, title: String):
	for info in ClassDB.class_get_signal_list(node.get_class(), true):
		if info.name != "state_loaded":
			node.connect(info.name, _note.bind(title, info.name))


func _note(...values):
	var title := func(it): return _titles.get(it.get_instance_id()) if it is Object else it
	var plain := values.slice(0, -2).filter(func(it): return not (it is float or it is Vector3))
	signals.append([tick, values[-2], values[-1], plain.map(title)])
