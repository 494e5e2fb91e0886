extends "res://tests/support/stage.gd"
## Plays the games that the tutorials build, with the keys that they name.

const Tutorial := preload("res://tests/manual/tutorial.gd")
const KEYS := [&"ui_left", &"ui_right", &"ui_up", &"ui_down", &"ui_accept"]

var level: Node
var thief: Node
var watchman: Node


func _exit_tree():
	KEYS.map(Input.action_release)
	get_tree().paused = false


func test_the_guard_patrols_and_catches_a_player_who_runs_at_it():
	await build(Tutorial.PAGE_3D)
	for end in ["North", "South"]:
		await until(func(): return is_near(watchman, level.get_node("Route/" + end), 1.5), 20)
	equal(watchman.get_node("APSPerception").get_known_targets(), [], "behind the wall:")
	await steer([Vector2(5, -5), Vector2(-1, -5)])
	await until(func(): return get_tree().paused)
	equal(level.get_node("Message").text, "Caught!")


func test_sneaking_behind_the_guard_wins():
	await build(Tutorial.PAGE_3D)
	await sneak_to_the_jewel()


func test_a_dog_with_a_shorter_range_of_smell_can_be_passed():
	await build(Tutorial.PAGE_3D)
	var dog: APSProfile = preset("guard_dog").duplicate(true)
	dog.smell.max_range = 3
	watchman.get_node("APSPerception").profile = dog
	await sneak_to_the_jewel()


func test_the_guard_searches_for_a_player_who_ran_out_of_sight_and_sneaked_on():
	await build(Tutorial.PAGE_3D)
	var legs: APSGuard = watchman.get_node("APSGuard")
	thief.position = Vector3(3, 1, -4.5)
	await until(func(): return legs.get_task() == APS.TASK_CHASE)
	var tasks := []
	legs.task_changed.connect(func(_previous, current): tasks.append(current))
	await steer([Vector2(6, -4)])
	Input.action_press(&"ui_accept")
	await steer([Vector2(4.5, 3)])
	equal(tasks.slice(0, 1), [APS.TASK_SEARCH])


func test_the_2d_guard_catches_a_player_who_leaves_the_wall():
	await build(Tutorial.PAGE_2D)
	await until(func(): return is_near(watchman, level.get_node("Route/Near"), 32), 20)
	equal(watchman.get_node("APSPerception2D").get_known_targets(), [], "behind the wall:")
	await steer([Vector2(200, 120), Vector2(0, 120)])
	await until(func(): return get_tree().paused, 20)
	equal(level.get_node("Message").text, "Caught!")


func test_the_2d_jewel_can_be_taken():
	await build(Tutorial.PAGE_2D)
	await until(func(): return watchman.velocity.x < -20 and watchman.position.x > -150, 20)
	await steer([Vector2(200, 100), Vector2(-150, 200)])
	equal(level.get_node("Message").text, "You have the jewel!")


func sneak_to_the_jewel():
	Input.action_press(&"ui_accept")
	await steer([Vector2(4.5, 2)])
	await until(func(): return watchman.velocity.z < -0.5 and watchman.position.z < 2, 30)
	await steer([Vector2(4.5, 5), Vector2(-9, 5)])
	equal(level.get_node("Message").text, "You have the jewel!")


func build(page: String):
	var tutorial := Tutorial.new(page)
	tutorial.attach_scripts()
	level = tutorial.level
	add_child(level)
	thief = level.get_node("Player")
	watchman = level.get_node("Guard")
	await tutorial.bake()


func is_near(node: Node, other: Node, distance: float) -> bool:
	return node.position.distance_to(other.position) < distance


## Holds the arrow keys until the player has passed each point, or the game is over.
func steer(points: Array):
	for point in points:
		await until(func(): return get_tree().paused or _press_towards(point))


func _press_towards(point: Vector2) -> bool:
	var at = thief.position
	var way: Vector2 = (point - at) / 32 if at is Vector2 else point - Vector2(at.x, at.z)
	var amounts := [-way.x, way.x, -way.y, way.y]
	for index in amounts.size():
		(Input.action_press if amounts[index] > 0.2 else Input.action_release).call(KEYS[index])
	return amounts.max() <= 0.2
