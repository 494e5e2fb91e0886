extends "res://tests/support/stage.gd"
## Nodes come, go, move and pause, and handlers do their worst.

const SAVED_LEVEL := "user://lifecycle_level.tscn"


class Scripted:
	extends APSPerception

	var calls := 0

	func _ready():
		calls += get_known_targets().size() + 1

	func _physics_process(_delta):
		calls += 1

	func _notification(_what):
		pass


class Poller:
	extends Node

	var action: Callable

	func _process(_delta):
		action.call()


func _own(node: Node, scene: Node):
	for child in node.get_children():
		child.owner = scene
		_own(child, scene)


## Saves a level with a guard, a player and all kinds of our resources.
func _save_level():
	var level := Node3D.new()
	var vision := {max_range = 10, surface_transmission = {glass = 0.5}}
	var settings := {
		profile = profile({vision = configure(APSVisionSense.new(), vision)}),
		quality_profile = APSQualityProfile.new(),
	}
	var ai := guard(settings, Vector3.ZERO, level)
	ai.get_parent().name = "Guard"
	ai.actor = ai.get_parent()
	player(Vector3(0, 0, -5), {visibility_samples = [sample(Vector3.UP * EYE_HEIGHT)]}, level)
	_own(level, level)
	var scene := PackedScene.new()
	scene.pack(level)
	equal(ResourceSaver.save(scene, SAVED_LEVEL), OK)
	level.free()


func test_a_script_on_our_node_does_not_stop_it():
	var ai: Scripted = place(Scripted.new(), Vector3.ZERO, body())
	await until_state(ai, player(), APS.STATE_DETECTED)
	check(ai.calls > 1)


func test_calls_from_process_give_the_same_results():
	var ai := guard()
	var thief := player(bearing(10, 0))
	var seen := {}
	var poller := Poller.new()
	poller.action = func():
		seen.reading = ai.explain(thief).get_reading(&"vision")
		seen.eyes = ai.get_eye_view_point().origin
		seen.state = ai.get_state(thief)
		ai.set_target_confidence(thief, 0.01)
	add_child(poller)
	await seconds(3)
	near(seen.reading, 0.75)
	near(seen.eyes, Vector3(0, EYE_HEIGHT, 0))
	equal(seen.state, APS.STATE_TRACKED)


func test_a_handler_may_read_alert_and_swap_the_profile():
	var ai := guard()
	var other := guard({}, Vector3(50, 0, 0))
	var logs := [SignalLog.new(ai), SignalLog.new(other)]
	var thief := player()
	var on_detect := func(target, _threat, _sense):
		equal(ai.get_state(target), APS.STATE_DETECTED)
		equal(ai.get_attention_target(), target)
		other.report_target(target, 0.5, ai.get_belief_data(target).position)
		ai.profile = profile({vision = APSVisionSense.new()})
	ai.ai_detect.connect(on_detect)
	await until_state(ai, thief, APS.STATE_TRACKED)
	equal(logs[0].story(), ["suspect", "detect", "track"])
	equal(logs[1].story(), ["suspect", "detect"])


func test_signals_that_a_handler_causes_queue_behind_the_rest():
	var ai := guard()
	var heard := SignalLog.new(ai)
	ai.ai_suspect.connect(func(target, _at, _sense): ai.forget_target(target))
	ai.set_target_confidence(player(Vector3(0, 0, 5)), 0.5)
	await seconds(0.5)
	equal(heard.story(), ["suspect", "detect", "forget"])


func test_a_handler_may_free_the_target():
	var ai := guard()
	var heard := SignalLog.new(ai)
	player()
	ai.ai_detect.connect(func(target, _threat, _sense): target.free())
	await seconds(3)
	equal(heard.story(), ["suspect", "detect", "lost"])
	equal(heard.last("ai_lost").target, null)


func test_a_handler_may_free_this_guard_and_others():
	var everyone := [guard(), guard(), guard()]
	var logs := everyone.map(func(ai): return SignalLog.new(ai))
	var thief := player(Vector3(0, 0, 5))
	var on_detect := func(_target, _threat, _sense):
		everyone[0].get_parent().queue_free()
		everyone[1].get_parent().free()
	everyone[0].ai_detect.connect(on_detect)
	for ai in everyone:
		ai.profile = profile({}, {update_interval = 0})
		ai.set_target_confidence(thief, 0.5)
	await seconds(0.5)
	equal(logs.map(func(heard): return heard.count("ai_detect")), [1, 0, 1])


func test_a_target_that_leaves_is_lost_once():
	var ai := guard()
	var heard := SignalLog.new(ai)
	var exits := [
		func(thief): thief.queue_free(),
		func(thief): remove_child(thief),
		func(thief): thief.get_node("APSTarget").enabled = false,
		func(thief): thief.get_node("APSTarget").free(),
	]
	for exit in exits:
		var thief := player()
		await until_state(ai, thief, APS.STATE_TRACKED)
		heard.clear()
		exit.call(thief)
		await seconds(0.5)
		equal(heard.count("ai_lost"), 1)
		equal(heard.last("ai_lost").target, thief if is_instance_valid(thief) else null)
		equal(heard.count("ai_all_clear"), 1)
		equal(ai.get_loss_reason(null), APS.LOSS_TARGET_DESTROYED)
		equal(ai.get_known_targets(), [])
		if is_instance_valid(thief):
			thief.free()


func test_reloading_the_scene_is_silent_and_keeps_only_conditions():
	_save_level()
	APS.weather_modifier = 0.8
	get_tree().change_scene_to_file(SAVED_LEVEL)
	var stories := []
	for attempt in 2:
		await get_tree().scene_changed
		var level := get_tree().current_scene
		var ai: APSPerception = level.get_node("Guard/APSPerception")
		var heard := SignalLog.new(ai)
		equal(ai.get_known_targets(), [])
		near(await reading(ai, level.get_node("Player")), 0.75 * 0.8)
		stories.append(heard.entries.map(func(entry): return [entry.signal, entry.time]))
		heard.clear()
		heard.reference()
		get_tree().reload_current_scene()
		get_tree().scene_changed.connect(
			func():
				equal(heard.entries, [])
				heard.unreference(),
			CONNECT_ONE_SHOT
		)
	await get_tree().scene_changed
	equal(stories[0], stories[1])


func test_reparenting_keeps_beliefs():
	var ai := guard()
	var thief := player()
	await until_state(ai, thief, APS.STATE_TRACKED)
	var heard := SignalLog.new(ai)
	for turn in 12:
		var mover: Node3D = thief if turn % 2 else ai.get_parent()
		mover.reparent(place(Node3D.new(), Vector3(turn, 0, 0)))
		await ticks(5)
	equal(heard.story(), [])
	equal(heard.count("ai_sight_lost"), 0)
	check(ai.can_see(thief) and heard.count("ai_see") > 0)


func test_nothing_fades_in_a_pause_and_time_scale_applies():
	var ai := guard()
	var thief := player()
	await until_state(ai, thief, APS.STATE_TRACKED)
	thief.position.z = 5
	await until_state(ai, thief, APS.STATE_LOST)
	var confidence := ai.get_confidence(thief)
	get_tree().paused = true
	await seconds(30)
	equal(ai.get_confidence(thief), confidence)
	get_tree().paused = false
	Engine.time_scale = 0.2
	await seconds(5.1)
	near(ai.get_confidence(thief), confidence * exp(-0.9))


func test_process_mode_applies():
	var stopped := guard({process_mode = PROCESS_MODE_DISABLED})
	var tireless := guard({process_mode = PROCESS_MODE_ALWAYS})
	var thief := player()
	get_tree().paused = true
	await until_state(tireless, thief, APS.STATE_DETECTED)
	get_tree().paused = false
	await seconds(1)
	equal(stopped.get_confidence(thief), 0.0)


func test_a_level_loaded_on_a_thread_works():
	_save_level()
	# Godot's load_threaded_request leaks an object now and then, in a project with no addon too.
	var builder := Thread.new()
	builder.start(func(): return load(SAVED_LEVEL).instantiate())
	var level: Node3D = place(builder.wait_to_finish())
	var ai: APSPerception = level.get_node("Guard/APSPerception")
	equal(ai.actor, level.get_node("Guard"))
	equal(ai.profile.vision.surface_transmission, {&"glass": 0.5})
	near(await reading(ai, level.get_node("Player")), 0.75)


func test_editing_a_profile_keeps_beliefs():
	var ai := watcher()
	var thief := player()
	await until_state(ai, thief, APS.STATE_TRACKED)
	var heard := SignalLog.new(ai)
	ai.profile.vision.max_range = 50
	near(await reading(ai, thief), 0.99)
	equal(heard.story(), [])
	ai.profile.vision = null
	await until_state(ai, thief, APS.STATE_LOST)
	equal(ai.get_loss_reason(thief), APS.LOSS_SENSOR_DROPOUT)
