extends "res://tests/bench/watching.gd"
## A thousand guards with vision and beliefs, against the baseline's sight alone.

const Baseline := preload("res://tests/bench/sight_baseline.gd")

const GUARDS := 1000
const ROUNDS := 15
## Metres a tick.
const STEP := 0.02

var _perceptions: Array[APSPerception] = []
var _signals := 0


func run() -> void:
	var player := yard.walkers.slice(0, 1)
	var vision := profile_of(["vision"])
	guards = yard.scatter_guards(GUARDS, false)
	await _compare("One player", player, {profile = vision})
	await _compare("One player, with edits", player, {profile = vision}, _edit)
	await _compare("Fifty targets", yard.walkers, {profile = vision})
	await _compare("One player, default profile", player, {})
	var aiming := {profile = vision, eye_direction_mode = APS.EYE_CONTROL_ROTATION}
	await _compare("One player, all aiming", player, aiming, _aim_all)
	remove_guards()
	guards = yard.scatter_guards(GUARDS, true)
	step = STEP
	await _compare("One player, walking capsules", player, {profile = vision})
	await _compare("Fifty targets, walking capsules", yard.walkers, {profile = vision})
	remove_guards()


## `each_tick` is what the game does to APS on each tick, and counts as APS's time.
func _compare(
	title: String, targets: Array, settings: Dictionary, each_tick := func(): pass
) -> void:
	var samples := {baseline = [], addon = [], ratio = [], rays = [], baseline_rays = []}
	var own_ticks := []
	for lap in ROUNDS:
		# In turns, so that a busy spell on the machine slows all three.
		var empty := median(await time_ticks())
		var baseline := _add_baseline(targets)
		samples.baseline.append(median(await time_ticks(_tick_by_hand.bind(baseline))) - empty)
		samples.baseline_rays.append(float(baseline.rays) / (WARM_UP_TICKS + TICKS))
		remove_added()
		_add_guards_senses(targets, settings)
		var own := (await time_ticks(each_tick)).map(func(ms): return ms - empty)
		remove_aps()
		own_ticks += own
		samples.addon.append(median(own))
		samples.ratio.append(samples.baseline[-1] / maxf(samples.addon[-1], 0.001))
		samples.rays.append(rays)
	own_ticks.sort()
	report(title + ": times faster", median(samples.ratio))
	report(title + ": baseline, ms a tick", median(samples.baseline), 3)
	report(title + ": APS, ms a tick", median(samples.addon), 3)
	report(title + ": APS, 99th percentile, ms", own_ticks[own_ticks.size() * 99 / 100], 3)
	report(title + ": baseline, rays", median(samples.baseline_rays), 0)
	report(title + ": APS, rays", median(samples.rays), 0)


func _add_baseline(targets: Array) -> RefCounted:
	var eyes: Array[Node3D] = []
	for guard in guards:
		eyes.append(Node3D.new())
		eyes[-1].position = EYES
		guard.add_child(eyes[-1])
	_added.append_array(eyes)
	return Baseline.new(eyes, targets)


func _tick_by_hand(baseline: RefCounted) -> void:
	baseline.tick(yard.get_world_3d().direct_space_state)


func _add_guards_senses(targets: Array, settings: Dictionary) -> void:
	_perceptions = add_aps(settings.get("profile"), targets)
	for perception in _perceptions:
		perception.eye_direction_mode = settings.get("eye_direction_mode", APS.EYE_ACTOR_ROTATION)
		_listen_to(perception)


func _listen_to(perception: Node) -> void:
	perception.ai_detect.connect(func(_target, _threat, _sense): _signals += 1)
	perception.ai_lost.connect(func(_target, _last_known, _predicted, _cover): _signals += 1)


func _edit() -> void:
	_perceptions[0].control_direction = -guards[0].basis.z
	APSSoundType.new()


func _aim_all() -> void:
	for index in _perceptions.size():
		_perceptions[index].control_direction = -guards[index].basis.z
