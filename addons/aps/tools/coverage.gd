extends SceneTree
## Records a level with no window, writes its heat map, and fails unless it can be done unseen.
##
## [codeblock lang=text]
## godot --headless --fixed-fps 60 -s addons/aps/tools/coverage.gd -- level.tscn
## [/codeblock]
## The exit code is 0 if every APSCoverage in the level has a route from its start to its goal, 1 if
## one has none, and 2 if there is no answer.

enum Exit { UNSEEN, NO_ROUTE, NO_ANSWER }

const USAGE: String = """Usage: coverage.gd -- SCENE [OPTION...]
  --png=FILE   Where to write the map; beside the scene by default. Empty writes none.
  --data=FILE  Also save the recording, as a .res file.
  --node=PATH  Record only this APSCoverage, by its path from the scene's root."""
## The editor reads the lines that start with this.
const PROGRESS: String = "Recorded, %: "
const PROBLEM: String = "Cannot record: "
## Game seconds without a new frame after which the level is taken to be paused for good.
const PATIENCE: int = 30

var _options: Dictionary[String, String] = {}
var _coverages: Array[Node] = []
var _has_answer: bool = false


func _initialize() -> void:
	var problem: String = await _record()
	var code: Exit = Exit.UNSEEN
	if problem.is_empty():
		for coverage: Node in _coverages:
			code = maxi(code, _report(coverage)) as Exit
	else:
		printerr(PROBLEM, problem)
		code = Exit.NO_ANSWER
	_has_answer = true
	quit(code)


# A level that quits by itself must not pass.
func _finalize() -> void:
	if not _has_answer:
		printerr(PROBLEM, "the level quit before the recording ended.")
		quit(Exit.NO_ANSWER)


## Returns what went wrong, or nothing.
func _record() -> String:
	if not _read_options():
		return "name one scene.\n" + USAGE
	var path: String = _options["scene"]
	if not ResourceLoader.exists(path) or load(path) is not PackedScene:
		return "%s is not a scene that can be loaded." % path
	change_scene_to_file(path)
	await scene_changed
	for node: Node in [current_scene] + current_scene.find_children("*", "", true, false):
		var own_path: String = current_scene.get_path_to(node)
		if (
			(node is APSCoverage or node is APSCoverage2D)
			and own_path == _options.get("node", own_path)
		):
			_coverages.append(node)
	if _coverages.is_empty():
		return "%s has no %s." % [path, _options.get("node", "APSCoverage or APSCoverage2D")]
	for coverage: Node in _coverages:
		coverage.data = null
		coverage.record(coverage.duration)
	return await _wait_for_recordings()


func _read_options() -> bool:
	for word: String in OS.get_cmdline_user_args():
		var is_option: bool = word.begins_with("--")
		var key: String = word.get_slice("=", 0).trim_prefix("--") if is_option else "scene"
		if key in _options or (is_option and not (key in ["png", "data", "node"] and "=" in word)):
			return false
		_options[key] = word.trim_prefix("--%s=" % key)
	return "scene" in _options


func _wait_for_recordings() -> String:
	var shown: int = 0
	var last_progress: float = 0.0
	var idle_ticks: int = 0
	while idle_ticks < PATIENCE * Engine.physics_ticks_per_second:
		await physics_frame
		var progress: float = 1.0
		for index: int in _coverages.size():
			if not is_instance_valid(_coverages[index]):
				return "the level freed its APSCoverage, or changed to another scene."
			var coverage: Node = _coverages[index]
			coverage._get_players().map(_switch_off)
			if coverage.is_recording():
				progress = minf(progress, coverage.get_progress())
			elif coverage.data == null:
				return "the recording of %s failed; see the error above." % coverage.name
		if progress == 1.0:
			return ""
		if progress == 0.0:
			# A navmesh may be baking on a thread, which game time must not outrun.
			OS.delay_msec(roundi(1000.0 / Engine.physics_ticks_per_second))
		idle_ticks = idle_ticks + 1 if progress == last_progress else 0
		last_progress = progress
		if floori(progress * 20) * 5 > shown:
			shown = floori(progress * 20) * 5
			print(PROGRESS, shown)
	return "no time passes in the level, which is paused or has APS.manual_time on."


## Takes a player out of play, so that guards neither react to it nor bump into it.
func _switch_off(player: Node) -> void:
	player.process_mode = Node.PROCESS_MODE_DISABLED
	player.remove_from_group(&"aps_targets")
	APS.unregister_target(player)
	for node: Node in [player] + current_scene.find_children("*", "", true, false):
		if node is APSTarget or node is APSTarget2D:
			var is_inside: bool = node == player or player.is_ancestor_of(node)
			node.enabled = node.enabled and not (is_inside or node.actor == player)


func _report(coverage: Node) -> Exit:
	var verdict: Array = coverage._get_verdict()
	print("%s: %s" % [coverage.name, verdict[1]])
	var png: String = _file("png", coverage, _options["scene"].get_basename() + ".coverage.png")
	var data: String = _file("data", coverage, "")
	if png and coverage.get_image().save_png(png) != OK:
		return Exit.NO_ANSWER
	if data and ResourceSaver.save(coverage.data, data, ResourceSaver.FLAG_COMPRESS) != OK:
		return Exit.NO_ANSWER
	if png:
		print("Wrote ", png)
	return verdict[0]


## With several coverages, each file has its node's name in it.
func _file(option: String, coverage: Node, usual: String) -> String:
	var path: String = _options.get(option, usual)
	if path.is_empty() or _coverages.size() == 1:
		return path
	var title: String = str(current_scene.get_path_to(coverage)).validate_filename()
	return "%s.%s.%s" % [path.get_basename(), title, path.get_extension()]
