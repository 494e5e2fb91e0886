extends "res://tests/believable/cast.gd"
## The words for scenes with an APSGuard, in 3D or in 2D.


## An APSGuard under a new body, beside a stealth guard's AI.
func sentry(where = at(0, 0), settings := {}, degrees := 0.0) -> Node:
	var made: Node = make("APSGuard", settings)
	posted("stealth_guard", where, degrees).get_parent().add_child(made)
	return made


func ai_of(watchman: Node) -> Node:
	return watchman.get_parent().get_child(1)


## Where a node is on the floor, in metres.
func spot_of(node: Node) -> Vector2:
	var point = node.global_position
	return point / M if point is Vector2 else Vector2(point.x, point.z)


func is_at(node: Node, x: float, z: float, within := 0.4) -> bool:
	return spot_of(node).distance_to(Vector2(x, z)) < within


## A route with a post at each of these positions.
func posts(positions: Array) -> Node:
	var route: Node = Node2D.new() if is_flat else Node3D.new()
	add_child(route)
	for position in positions:
		place(Marker2D.new() if is_flat else Marker3D.new(), position, route)
	return route


func tasks_of(watchman: Node) -> Array:
	var tasks := []
	watchman.task_changed.connect(func(_previous, current): tasks.append(current))
	return tasks


func lines_of(watchmen: Array) -> Array:
	var lines := []
	for watchman in watchmen:
		watchman.bark.connect(func(line, _location): lines.append(String(line)))
	return lines


func until_task(watchman: Node, task: int, limit := 10.0):
	await until(func(): return watchman.get_task() == task, limit)
	equal(watchman.get_task(), task, "the task")


func until_at(node: Node, x: float, z: float, limit := 20.0):
	await until(is_at.bind(node, x, z), limit)
	check(is_at(node, x, z), "it is at %s, not (%s, %s)" % [spot_of(node), x, z])


func in_both(story: Callable):
	for flat in [false, true]:
		is_flat = flat
		await story.call()
		await clear_level()


func vanish(actor: Node):
	actor.position = at(300, 300)
