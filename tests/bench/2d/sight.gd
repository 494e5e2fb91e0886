extends "res://tests/bench/sight.gd"
## A thousand 2D guards who watch for one player, against the baseline's sight alone.

const Baseline2D := preload("res://tests/bench/2d/sight_baseline.gd")
const Yard2D := preload("res://tests/bench/2d/yard.gd")

var _flat: Yard2D
var _guards: Array[Node2D]


func run() -> void:
	_flat = Yard2D.new(yard)
	_guards = _flat.take_over(yard.scatter_guards(GUARDS, false))
	await _compare("2D, one player", [_flat.player], {profile = profile_of(["vision"])})
	_flat.queue_free()


func move_guards() -> void:
	for guard in _guards:
		guard.rotate(TURN)


func _add_baseline(targets: Array) -> RefCounted:
	var eyes: Array[Node2D] = []
	for guard in _guards:
		eyes.append(Node2D.new())
		guard.add_child(eyes[-1])
	_added.append_array(eyes)
	return Baseline2D.new(eyes, targets[0])


func _tick_by_hand(baseline: RefCounted) -> void:
	baseline.tick(_flat.get_world_2d().direct_space_state)


func _add_guards_senses(targets: Array, settings: Dictionary) -> void:
	for guard in _guards:
		var perception := APSPerception2D.new()
		perception.profile = settings.profile
		_listen_to(perception)
		guard.add_child(perception)
		_added.append(perception)
	_added.append(APSTarget2D.new())
	targets[0].add_child(_added[-1])
