extends Node
## Steers the player through its waypoint children, in order, by pressing the real input actions.

## The route has ended: at its last waypoint, or with the player stuck.
signal finished(arrived: bool)

const SignalFeed := preload("res://demo/common/hud/signal_feed.gd")
const Waypoint := preload("res://demo/common/autopilot/waypoint.gd")

const ARRIVAL_DISTANCE := 0.2
## Game seconds after which a waypoint counts as unreachable.
const LEG_TIME_LIMIT := 20.0

@export var player: Node

var _route: Array[Waypoint] = []
var _travelled := 0.0
var _waited := 0.0


## Whether a script must play: the game has no display, or was started with `-- --autopilot`.
static func is_needed(tree: SceneTree) -> bool:
	if "--autopilot" in OS.get_cmdline_user_args():
		return true
	# A test runner is a script on the tree, and the autopilot must not quit during tests.
	return DisplayServer.get_name() == "headless" and tree.get_script() == null


## Presses and releases an action, as events that reach _unhandled_input.
static func tap(action: StringName) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventAction.new()
		event.action = action
		event.pressed = pressed
		Input.parse_input_event(event)


func _physics_process(delta: float) -> void:
	if _route.is_empty():
		return
	var waypoint := _route[0]
	var offset := _metres_to(waypoint) - _metres_to(player)
	if waypoint.hold:
		Input.action_press(waypoint.hold)
	if _waited == 0.0 and offset.length() > ARRIVAL_DISTANCE:
		_steer(offset.normalized())
		_travelled += delta
	else:
		_steer(Vector3.ZERO)
		if _waited == 0.0 and waypoint.tap:
			tap(waypoint.tap)
		_waited += delta

	if _travelled > LEG_TIME_LIMIT:
		push_error("The autopilot could not reach the waypoint %s." % waypoint.name)
		_route.resize(1)
		_end_leg()
		finished.emit(false)
	elif _waited > waypoint.wait:
		_end_leg()
		if _route.is_empty():
			finished.emit(true)


func play() -> void:
	_route.assign(get_children())


## Plays the route, prints the signals, and quits.
func play_unattended(title: String, feed: SignalFeed) -> void:
	print("%s: there is no display, so a scripted player takes over." % title)
	feed.line_added.connect(func(line: String, _signal_name: String) -> void: print(line))
	finished.connect(func(arrived: bool) -> void: get_tree().quit(0 if arrived else 1))
	play()


## A node's position in metres. A 2D room is treated as lying on the ground.
func _metres_to(node: Node) -> Vector3:
	if node is Node2D:
		var point: Vector2 = node.global_position / APS.get_pixels_per_metre()
		return Vector3(point.x, 0.0, point.y)
	return node.global_position


func _end_leg() -> void:
	var waypoint: Waypoint = _route.pop_front()
	var is_still_held := not _route.is_empty() and _route[0].hold == waypoint.hold
	if waypoint.hold and not is_still_held:
		Input.action_release(waypoint.hold)
	_steer(Vector3.ZERO)
	_travelled = 0.0
	_waited = 0.0


func _steer(direction: Vector3) -> void:
	_push(&"move_left", -direction.x)
	_push(&"move_right", direction.x)
	_push(&"move_up", -direction.z)
	_push(&"move_down", direction.z)


func _push(action: StringName, strength: float) -> void:
	if strength > 0.0:
		Input.action_press(action, strength)
	else:
		Input.action_release(action)
