# gdlint: disable=max-public-methods
extends RefCounted
## Everything that a game may rightly do to APS, at any moment. Each act_* method is one thing.

const Arena := preload("res://tests/soak/arena.gd")

## The most that a group holds, which keeps a tick cheap.
const CROWDS := {guards = 4, thieves = 3, crates = 4, props = 6, squads = 2}
## Acts are dealt from a deck, so that none is left out by luck. It holds this many of each.
const COPIES := 10
## It holds fewer of those that end much of what is going on, or cost much.
const RARE := {
	act_reload_scene = 1,
	act_shift_origin = 2,
	act_rebake = 2,
	act_pause = 2,
	act_load_old_save = 3,
	act_record_coverage = 2
}

## Both arenas' mischief can load, one from a handler of the other's load.
static var _is_loading := false

var acts := (
	get_method_list()
	. map(func(method): return method.name)
	. filter(func(title): return title.begins_with("act_"))
)
var arena: Arena
## Actors whose handlers are running, which Godot lets nobody free().
var busy := []

var _tree: SceneTree
var _deck := []
var _pool := []
var _save := PackedByteArray()
var _shift := 1.0


func _init(tree: SceneTree):
	_tree = tree


## Does one thing to a guard and a thief, and returns its name, or "" if it did nothing.
func strike() -> String:
	if not is_instance_valid(arena) or not arena.is_node_ready() or not arena.is_inside_tree():
		return ""
	if not _any("guards"):
		arena.spawn_guard()
	if not _any("thieves"):
		arena.spawn_thief()
	if _deck.is_empty():
		for act in acts:
			_deck.append_array(range(RARE.get(act, COPIES)).map(func(_copy): return act))
	var act: String = _deck.pop_at(arena.random.randi() % _deck.size())
	call(act, _any("guards").get_node("Perception"), _any("thieves"))
	return act


## Frees what is out of the tree.
func tidy():
	for actor in _pool:
		actor.free()
	_pool.clear()
	_save.clear()


func act_spawn(_ai, _thief):
	var spawners := [arena.spawn_guard, arena.spawn_thief, arena.spawn_crate, arena.spawn_prop]
	spawners.append(arena.spawn_squad)
	for index in spawners.size():
		if (
			_tree.get_node_count_in_group(CROWDS.keys()[index] + arena.suffix)
			< CROWDS.values()[index]
		):
			spawners[index].call()


func act_free(_ai, _thief):
	var node := _any(arena.pick(CROWDS.keys()))
	if not node or not arena.is_ancestor_of(node):
		return
	if node in busy or arena.chance(0.3):
		node.queue_free()
	else:
		node.free()


func act_reparent(ai, thief):
	var actor: Node = arena.pick([ai.get_parent(), thief])
	if arena.is_ancestor_of(actor):
		actor.reparent(arena.parents[arena.pick([0, 0, 1, 1, 2])])


func act_pool(ai, thief):
	var actor: Node = arena.pick([ai.get_parent(), thief])
	if _pool:
		arena.parents[0].add_child(_pool.pop_back(), true)
	elif arena.is_ancestor_of(actor) and not actor.is_queued_for_deletion():
		actor.get_parent().remove_child(actor)
		_pool.append(actor)


func act_move(ai, thief):
	ai.get_parent().goal = arena.pick([thief.position, arena.anywhere()])
	thief.goal = arena.anywhere()
	if arena.chance(0.3):
		thief.position = arena.anywhere()


func act_pause(_ai, _thief):
	_tree.paused = true
	_tree.create_timer(1.0).timeout.connect(_tree.set_pause.bind(false))


func act_switch(ai, thief):
	ai.enabled = arena.chance(0.8)
	ai.set_target_ignored(thief, arena.chance(0.1))
	thief.process_mode = Node.PROCESS_MODE_DISABLED if arena.chance(0.1) else 0
	if thief.has_node("APSTarget"):
		thief.get_node("APSTarget").enabled = arena.chance(0.8)


func act_reload_scene(_ai, _thief):
	_tree.reload_current_scene()


func act_rebake(_ai, _thief):
	arena.rebake()


func act_stream(_ai, _thief):
	arena.stream()


func act_move_walls(_ai, _thief):
	arena.move_walls()


func act_record_coverage(_ai, _thief):
	arena.coverage.debug_draw = arena.chance(0.2)
	if not arena.coverage.is_recording():
		arena.coverage.record(arena.pick([1, 6]))
	elif arena.chance(0.3):
		arena.coverage.cancel()


func act_shift_origin(_ai, _thief):
	_shift = -_shift
	arena.call_aps("shift_origin", [arena.shift(_shift)])


func act_swap_profile(ai, _thief):
	ai.profile = arena.any_profile()
	ai.quality_profile = APSQualityProfile.new() if arena.chance(0.2) else null


func act_edit_profile(ai, _thief):
	if ai.profile and ai.profile.resource_path.is_empty():
		ai.profile.vision.max_range = arena.random.randf_range(2, 30)
		ai.profile.smell = arena.pick([null, APSSmellSense.new()])


func act_save_and_load(ai, _thief):
	_save = APS.save_state()
	if arena.chance(0.5):
		_load(APS, _save)
	else:
		_load(_any("guards").get_node("Perception"), ai.save_state())


func act_load_old_save(_ai, _thief):
	if _save:
		_load(APS, _save)


func act_make_noise(_ai, thief):
	APS.emit_sound(thief, arena.preset("sounds/" + arena.pick(["footstep", "gunshot"])))
	arena.call_aps("emit_sound_at_location", [arena.anywhere(), arena.preset("sounds/explosion")])
	arena.call_aps("report_vibration_event", [arena.anywhere(), 1.0])
	arena.call_aps("report_shot", [thief, arena.anywhere(), arena.anywhere()])


func act_hurt(ai, thief):
	ai.get_parent().damaged.emit(thief, 20.0)
	ai.report_touch_contact(thief, APS.CONTACT_GRAB, 0.5, arena.chance(0.3))
	ai.report_pain(arena.preset("pains/" + arena.pick(["flashbang", "smoke"])), 0.5)


func act_tell(ai, thief):
	ai.report_target(thief, arena.random.randf(), arena.anywhere())
	ai.report_place(arena.anywhere(), &"Rumour", 0.5)
	ai.remember(thief, StringName("note %d" % arena.random.randi()))


func act_forget(ai, thief):
	ai.end_touch_contact(thief)
	ai.forget_target(thief)


func act_change_the_weather(_ai, _thief):
	APS.ambient_light = arena.random.randf_range(0.5, 1)
	arena.call_aps("set_wind_state", [arena.anywhere(), arena.random.randf_range(0, 5)])


func act_query(ai, thief):
	var query: Node = ai.get_node("../Query")
	query.profile = arena.any_question()
	query.set_context(&"Threat", thief)
	query.run_query()
	arena.call_aps("submit_query", [arena.any_question(), thief, {Threat = ai.get_parent()}])


func act_cancel_query(ai, _thief):
	ai.get_node("../Query").release_claim()
	ai.get_node("../Query").cancel_query()


func act_search(ai, thief):
	if arena.hunt.is_searching() and arena.chance(0.2):
		arena.hunt.remove_searcher(ai)
		return
	arena.hunt.add_searcher(ai)
	if not arena.hunt.is_searching() and thief in ai.get_known_targets():
		arena.hunt.begin(thief)
	ai.get_parent().goal = arena.hunt.next_point(ai)


func act_hide(ai, thief):
	var spot = arena.pick(arena.find_children("*", "APSHidingSpot" + arena.suffix, true, false))
	if spot and spot.is_inside_tree():
		arena.pick([spot.enter.bind(thief), spot.leave.bind(thief), spot.inspect.bind(ai)]).call()
	arena.hunt.add_searcher(ai)
	if not arena.hunt.is_searching() and arena.chance(0.3):
		arena.hunt.begin_at(arena.anywhere())


func act_enlist(ai, _thief):
	var squad := _any("squads")
	if squad:
		arena.pick([squad.add_member, squad.add_member, squad.remove_member]).call(ai)
		squad.call_range = arena.pick([0, 5])


func act_change_sides(ai, thief):
	APS.set_relation(&"red", &"blue", arena.random.randi() % 3)
	ai.set_relation_to(thief, arena.pick([0, 0, 0, 0, 1, 2]))
	APS.emit_sound(ai, arena.preset("sounds/shout"))
	if thief.has_node("APSTarget"):
		thief.get_node("APSTarget").disguise_team = arena.pick([&"", &"", &"red"])
		thief.get_node("APSTarget").is_suspicious = arena.chance(0.5)


func act_drop_evidence(_ai, thief):
	var clue := arena.spawn_clue(thief.position)
	_tree.create_timer(arena.random.randf_range(0.5, 4)).timeout.connect(clue.queue_free)


func act_change_the_acoustics(_ai, _thief):
	arena.acoustics.reveals_location = arena.chance(0.5)
	arena.acoustics.reparent(arena.pick(arena.parents))
	APS.sound_budget = arena.pick([20, 2000])


func act_draw(ai, _thief):
	ai.debug_draw = arena.chance(0.1)
	arena.hunt.debug_draw = arena.chance(0.1)
	APS.debug_draw = arena.chance(0.1)
	APS.cone_budget = arena.pick([20, 400])
	APS.visualize_queries = arena.chance(0.1)


func _any(group: String) -> Node:
	return arena.pick(_tree.get_nodes_in_group(group + arena.suffix))


## A save may name actors that have since gone, which is worth a warning.
func _load(into: Object, save: PackedByteArray):
	if _is_loading:
		into.load_state(save)
		return
	_is_loading = true
	printerr("[expected errors begin]")
	into.load_state(save)
	printerr("[expected errors end]")
	_is_loading = false
