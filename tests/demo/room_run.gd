extends "res://tests/support/scenario.gd"
## What the tests of the demo's rooms share: entering one, and playing its route.

const Autopilot := preload("res://demo/common/autopilot/autopilot.gd")
const Guard := preload("res://demo/sight/guard.gd")
const GuardBody := preload("res://demo/common/actors/guard_body.gd")
const Ring := preload("res://demo/common/marks/ring.gd")

var room: Node3D
var player: CharacterBody3D
var guard: GuardBody
var signals: SignalLog


func enter(scene: PackedScene, start = null):
	room = scene.instantiate()
	player = room.get_node("Player")
	guard = room.get_node("Guard")
	if start != null:
		player.position = start
	add_child(room)
	signals = SignalLog.new(guard.perception)


## Plays the route from start to end.
func play_route():
	room.autopilot.play()
	await route_end()


func route_end():
	check(await room.autopilot.finished, "reaches every waypoint")


## Starts the route, and waits until the player is at this waypoint.
func play_as_far_as(waypoint: String):
	var goal: Vector3 = room.autopilot.get_node(waypoint).position
	room.autopilot.play()
	await until(func(): return player.position.distance_to(goal) < 0.25)


## Plays the same route without ever pressing the action key.
func play_route_without_acting():
	for waypoint in room.autopilot.get_children():
		waypoint.tap = &""
	await play_route()


func hold(actions: Array, time: float):
	for action in actions:
		Input.action_press(action)
	await seconds(time)
	for action in actions:
		Input.action_release(action)


## The rings that are spreading under a node.
func ripples(parent: Node) -> Array:
	return parent.get_children().filter(func(child): return child is Ring)


func is_wall_between() -> bool:
	var mesh: MeshInstance3D = room.get_node("Wall/Mesh")
	var box := mesh.global_transform * mesh.get_aabb()
	return box.intersects_segment(guard.position + Vector3.UP, player.position + Vector3.UP) != null


func gauge() -> float:
	return room.get_node("Hud/%GaugeBar").value
