extends "res://tests/support/scenario.gd"
## Plays the first scenes that come in the zip, as their README says.

const SCENES := ["3d", "2d", "side_on"]

var level: Node
var watchman: Node
var speech: Label
var tasks := []


func test_the_guard_has_no_script_and_walks_its_round_past_a_hidden_player():
	for scene in SCENES:
		_open(scene)
		equal([watchman.get_script(), watchman.get_parent().get_script()], [null, null])
		check(watchman.get_route_points().size() > 2, scene)
		for post in watchman.get_route_points():
			check(await until(_is_within.bind(0.3, post), 20.0), "%s: %s" % [scene, post])
		equal(tasks, [], scene)
		check(speech.text.begins_with("Walk"), speech.text)
		await clear_level()
		equal(ProjectSettings.get_setting("aps/2d/view"), 0, "the view afterwards:")


func test_the_guard_chases_a_player_who_leaves_the_wall_then_searches_and_goes_back():
	for scene in SCENES:
		_open(scene)
		await _be_spotted(scene)
		var player: Node = level.get_node("Player")
		var reached := []
		watchman.target_reached.connect(reached.append)
		check(await until(func(): return player in reached), scene + ": catches up")
		player.set_physics_process(false)
		player.position.y += 5000
		await until(func(): return watchman.get_task() == APS.TASK_SEARCH)
		equal(speech.text, "Where did you go?", scene)
		await _check_it_goes_back(scene)
		equal(speech.text, "Back to my round.", scene)
		equal(tasks.slice(-3), [APS.TASK_CHASE, APS.TASK_SEARCH, APS.TASK_PATROL], scene)
		await clear_level()


func test_the_guard_finds_its_way_round_the_wall():
	for scene in ["3d", "2d"]:
		_open(scene)
		var behind_wall = level.get_node("Player").position
		level.get_node("Player").free()
		await seconds(1.5)
		watchman.investigate(behind_wall)
		check(await until(_is_within.bind(1.2, behind_wall)), scene)
		await _check_it_goes_back(scene)
		equal(speech.text, "Nothing here.", scene)
		await clear_level()


func test_the_guard_copes_with_a_player_who_is_freed():
	for scene in SCENES:
		_open(scene)
		await _be_spotted(scene)
		level.get_node("Player").free()
		await _check_it_goes_back(scene)
		await clear_level()


func _open(scene: String):
	level = load("res://addons/aps/example/first_guard_%s.tscn" % scene).instantiate()
	add_child(level)
	watchman = level.find_child("APSGuard*")
	speech = level.get_node("Text/Speech")
	tasks.clear()
	watchman.task_changed.connect(func(_previous, current): tasks.append(current))


func _be_spotted(scene: String):
	await seconds(0.5)
	# Side-on, the player jumps the wall.
	var actions := [&"ui_up", &"ui_left"] if scene == "side_on" else [&"ui_up"]
	actions.map(Input.action_press)
	await seconds(1.3 if scene == "side_on" else 1.1)
	actions.map(Input.action_release)
	await until(func(): return watchman.get_task() == APS.TASK_CHASE)
	equal(speech.text, "There you are!", scene)


func _check_it_goes_back(scene: String):
	await until(func(): return watchman.get_task() == APS.TASK_PATROL, 90.0)
	var posts := Array(watchman.get_route_points())
	var is_back := func(): return posts.any(func(post): return _is_within(0.3, post))
	check(await until(is_back, 30.0), scene + ": goes back")


func _is_within(metres: float, point) -> bool:
	var unit: float = APS.get_pixels_per_metre() if point is Vector2 else 1.0
	return watchman.global_position.distance_to(point) < metres * unit
