extends SceneTree
## Runs every test_* method of every tests/**/test_*.gd, each in a fresh level.
## An argument after "--" keeps only the tests whose path or name contains it.

const Runner := preload("res://tests/support/runner.gd")

## Physics makes no difference to these, so only the first set-up runs them.
const WITHOUT_PHYSICS := [
	"api/",
	"beliefs/test_sleeping",
	"coverage/test_command",
	"debugging/test_meter",
	"debugging/test_monitors",
	"demo/test_menu",
	"input/test_hand_edits",
	"memory/test_store",
	"multiplayer/test_coming_and_going",
	"multiplayer/test_hidden",
	"multiplayer/test_sleeping",
	"queries/test_grid_maps",
	"queries/test_navigation",
	"settings/",
	"worlds/test_lifetimes",
	"worlds/test_maps",
]

## Long seeded plays, whose features have other tests that run with a physics thread.
const WITHOUT_THREAD := [
	"coverage/test_seeded_levels", "guards/test_fairness", "guards/test_long_play"
]

var _usual_budget := APS.query_budget
var _usual_sound_budget := APS.sound_budget
var _usual_cone_budget := APS.cone_budget


func _initialize():
	_run_all.call_deferred()


func _run_all():
	# An export template ignores this variable, and would pass every set-up on GodotPhysics.
	for feature in OS.get_environment("GODOT_EDITOR_CUSTOM_FEATURES").split(",", false):
		if not OS.has_feature(feature):
			push_error("this Godot cannot switch to %s; use an editor build" % feature)
			quit(1)
			return
	var suites := Runner.find_suites("res://tests")
	suites = suites.filter(func(path): return not path.begins_with("res://tests/editor/"))
	if (
		OS.get_cmdline_user_args().is_empty()
		and (OS.has_feature("jolt") or OS.has_feature("physics_thread"))
	):
		for part in WITHOUT_PHYSICS + (WITHOUT_THREAD if OS.has_feature("physics_thread") else []):
			suites = suites.filter(func(path): return not path.begins_with("res://tests/" + part))
	var runner := Runner.new(root, _reset_engine)
	quit(await runner.run(suites))


func _reset_engine():
	unload_current_scene()
	paused = false
	Engine.print_error_messages = true
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = 60
	APS.reset_conditions()
	APS.query_budget = _usual_budget
	APS.sound_budget = _usual_sound_budget
	APS.cone_budget = _usual_cone_budget
	APS.random_seed = 0
	APS.debug_draw = false
	APS.manual_time = false
	APS.difficulty = 1
	ProjectSettings.set_setting("aps/2d/view", 0)
	APS.max_rays_per_tick = 0
	APS.use_worker_threads = true
	APS.visualize_queries = false
	APS.visualize_scores = false
	for action in InputMap.get_actions():
		Input.action_release(action)
	await physics_frame
	await process_frame
