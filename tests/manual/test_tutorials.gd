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
	Input.action_press(&"ui_accept")
	await steer([Vector2(4.5, 2)])
	await until(func(): return watchman.velocity.z < -0.5 and watchman.position.z < 2, 30)
	await steer([Vector2(4.5, 5), Vector2(-9, 5)])
	equal(level.get_node("Message").text, "You have the jewel!")


func test_the_2d_guard_chases_a_player_who_leaves_the_wall():
	await build(Tutorial.PAGE_2D)
	await until(func(): return is_near(watchman, level.get_node("Route/Near"), 32), 20)
	equal(watchman.get_node("APSPerception2D").get_known_targets(), [], "behind the wall:")
	await steer([Vector2(200, 120), Vector2(0, 120)])
	await until(func(): return is_near(watchman, thief, 64), 20)
	equal(watchman.get_node("APSGuard2D").get_task(), APS.TASK_CHASE)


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
