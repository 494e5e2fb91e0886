extends "res://tests/support/stage.gd"
## Plays the 3D and 2D arenas together under seeded mischief, and checks that APS stays sane and
## gives its memory back.

const Arena := preload("res://tests/soak/arena.gd")
const Mischief := preload("res://tests/soak/mischief.gd")

## Each tick is a quarter of a second of game time.
const TIME_SCALE := 15.0
const ALLOWED_WARNING := "skipped what the save says"
## Far from the mischief, a sentry faces one player in the open and one behind a wall.
const CONTROL := Vector3(500, 0, 0)

## How often each act was done and each event came. Those of the 2D arena end in "2D".
var tally := {}

var _random := RandomNumberGenerator.new()
## Each arena's mischief, by the arena's suffix.
var _mischief: Dictionary[String, Mischief] = {}
var _depth := 0
var _veterans := []


func begin(seed_value: int):
	_random.seed = seed_value
	for suffix in ["", "2D"]:
		_mischief[suffix] = Mischief.new(get_tree())
	Engine.time_scale = TIME_SCALE
	get_tree().node_added.connect(_on_node_added)
	var sentry := guard({}, CONTROL)
	var shown := player(CONTROL + Vector3(-3, 0, -6))
	player(CONTROL + Vector3(3, 0, -6))
	wall(CONTROL + Vector3(3, 0, -4))
	sentry.ai_see.connect(
		func(target, _confidence, _distance):
			_count("control")
			equal(target, shown, "the sentry's sight:")
	)


## Plays so many seconds of game time, and then unloads the scene.
func play_round(time: float):
	var sightings: int = tally.get("control", 0)
	get_tree().change_scene_to_file("res://tests/soak/arena.tscn")
	await get_tree().scene_changed
	if _veterans.is_empty():
		# They outlive every scene, so whatever an AI hoards shows as growth.
		_veterans = _mischief.values().map(func(it): return it.arena.spawn_guard())
		_veterans.map(func(veteran): veteran.reparent(self))
	while time > 0.0 and failures.is_empty():
		# Half of the mischief comes inside the physics step, and half outside it.
		await get_tree().physics_frame
		_mischief.keys().map(_strike.bind(0.3, "physics"))
		await get_tree().process_frame
		_mischief.keys().map(_strike.bind(0.3, "process"))
		time -= 0.0 if get_tree().paused else get_physics_process_delta_time()
		_check_log()
	check(tally.get("control", 0) > sightings, "the sentry saw nothing")
	for mischief in _mischief.values():
		mischief.arena = null
	await ticks(2)
	for mischief in _mischief.values():
		mischief.tidy()
	get_tree().unload_current_scene()
	APS.debug_draw = false
	APS.visualize_queries = false
	for veteran in _veterans:
		veteran.get_node("Perception").debug_draw = false
	await ticks(60)
	_check_log()
	for veteran in _veterans:
		equal(veteran.get_node("Perception").get_known_targets(), [], "with everyone gone:")
	equal(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT), 0.0, "orphans:")


## Fails for each of these acts and events that never happened, in either arena.
func check_coverage(events: Array):
	for suffix in _mischief:
		var titles: Array = (_mischief[suffix].acts + events).map(func(it): return it + suffix)
		equal(titles.filter(func(title): return title not in tally), [], "never:")


func _on_node_added(node: Node):
	if node is Arena:
		node.random = _random
		node.on_event = _on_event.bind(node.suffix)
		_mischief[node.suffix].arena = node
	elif node is APSDetectionMeter and not node.draw.is_connected(_count):
		node.draw.connect(_count.bind("meter drawn", "2D" if node.get_parent() is Node2D else ""))
	elif (
		node.has_signal("query_finished")
		and not node.query_finished.is_connected(_on_query_finished)
	):
		node.query_finished.connect(_on_query_finished.bind(node))


func _on_query_finished(result: RefCounted, query: Node):
	if result.success:
		check(result.best_position.is_finite(), "a result is not finite")
		var is_cover: bool = query.profile == preset("queries/find_cover")
		_count("cover claimed" if is_cover else "spot found", "2D" if query is Node2D else "")


func _on_event(event: String, actor, suffix: String):
	_count(event, suffix)
	if is_instance_valid(actor) and actor.has_node("Perception") and event.begins_with("ai_"):
		_check_beliefs(actor.get_node("Perception"))
	_mischief[suffix].busy.push_back(actor)
	# The frequent events would otherwise leave no time for anything to come of an act.
	var is_frequent: bool = tally[event + suffix] > tally.get("process", 0)
	_strike(suffix, 0.01 if is_frequent else 0.15, "handlers")
	_mischief[suffix].busy.pop_back()


func _strike(suffix: String, share: float, origin: String):
	if _depth < 3 and _random.randf() < share:
		_depth += 1
		_count(_mischief[suffix].strike(), suffix)
		_count(origin, suffix)
		_depth -= 1


func _count(title: String, suffix := ""):
	if title:
		tally[title + suffix] = tally.get(title + suffix, 0) + 1


func _check_beliefs(ai: Node):
	for target in ai.get_known_targets():
		var confidence: float = ai.get_confidence(target)
		check(confidence >= 0.0 and confidence <= 1.0, "a confidence is outside 0 to 1")
		check(ai.get_predicted_position(target).is_finite(), "a position is not finite")
		check(target != ai.get_parent(), "an AI perceives itself")


func _check_log():
	for message in error_log.take():
		check(ALLOWED_WARNING in message, "logged: " + message)
