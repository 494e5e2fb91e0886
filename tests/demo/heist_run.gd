extends "res://tests/support/scenario.gd"
## What the tests of the heist share: starting it, setting a scene, and hands to play it with.

const HEIST := preload("res://demo/heist/heist.tscn")
const Guard := preload("res://demo/heist/guard.gd")
const Routes := preload("res://demo/heist/autoplay/routes.gd")

const CAST := ["WestGuard", "YardGuard", "VaultGuard", "Dog", "SecurityCamera"]
## Headings, in radians about Y.
const NORTH := 0.0
const WEST := PI / 2
const SOUTH := PI
const EAST := -PI / 2

var heist: Node3D
var thief: CharacterBody3D
var hands: Routes
var west: Guard
var yard: Guard
var said := []
var endings := []

var _saves := DirAccess.create_temp("heist")


## The level as a player finds it.
func start():
	heist = HEIST.instantiate()
	add_child(heist)
	hands = Routes.new()
	heist.add_child(hands)
	thief = heist.thief
	west = part("WestGuard")
	yard = part("YardGuard")
	heist.quick_save.path = _saves.get_current_dir().path_join("test.save")
	heist.overheard.connect(func(_speaker, words): said.append(words))
	heist.ended.connect(endings.append)
	# Nobody is watching, and drawing the cones is most of the work.
	for cone in heist.find_children("VisionCone"):
		cone.hide()


## The level with the thief here, and only these of the cast awake. Each maps to an x, a z and a
## heading at which it stands guard, or to nothing.
func stage(x: float, z: float, awake := {}):
	start()
	thief.position = Vector3(x, 0, z)
	for role in CAST:
		part(role).perception.enabled = role in awake
		part(role).set_physics_process(role in awake)
		if awake.get(role):
			_post(part(role), Vector3(awake[role][0], 0, awake[role][1]), awake[role][2])
	var map := get_world_3d().navigation_map
	var region: RID = heist.get_node("World/Compound").get_rid()
	var is_mapped := func():
		return (
			NavigationServer3D.map_get_iteration_id(map) > 0
			and NavigationServer3D.map_get_closest_point_owner(map, Vector3.ZERO) == region
		)
	await until(is_mapped, 120.0)


func part(title: String) -> Node:
	return heist.find_child(title)


func label(title: String) -> String:
	return heist.hud.get_node("%" + title).text


func until_task(guard: Guard, task: APS.Task, limit := 10.0) -> bool:
	return await until(func(): return guard.brain.get_task() == task, limit)


func _post(sentry: Node3D, at: Vector3, heading: float):
	for node in [sentry] + sentry.brain.route.get_children():
		node.position = at
		node.rotation.y = heading
