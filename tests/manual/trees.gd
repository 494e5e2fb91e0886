extends "res://tests/manual/sampling.gd"
## Plays the manual's guard through every task, with small stand-ins for the addons that drive it.

const TREES := "res://docs/behaviour-trees.md"
const TASKS := ["take_cover", "chase", "search", "investigate", "patrol"]
## The page's table of transitions: each state, or any, with its events and where they lead.
const TRANSITIONS := {
	Root = {hurt = "take_cover"},
	take_cover = {done = "chase"},
	chase = {done = "search"},
	search = {detect = "chase", done = "patrol"},
	investigate = {detect = "chase", done = "patrol"},
	patrol = {detect = "chase", heard = "investigate", suspect = "investigate"},
}
const LEAF := """extends RefCounted
enum Status { FAILURE, RUNNING }
const FAILURE := Status.FAILURE
const RUNNING := Status.RUNNING
var agent: Node
var blackboard: Object
"""


class Board:
	var values := {}

	func get_value(key):
		return values[key]

	func set_value(key, value):
		values[key] = value


class LimboBoard:
	var values := {}

	func get_var(key):
		return values[key]

	func set_var(key, value):
		values[key] = value


class Ticker:
	extends Node
	var each_tick: Callable

	func _physics_process(_delta):
		each_tick.call()


class Chart:
	extends Node
	var state := "patrol"

	func send_event(event):
		state = TRANSITIONS[state].get(event, TRANSITIONS.Root.get(event, state))

	func _physics_process(delta):
		get_node("Root/" + state).emit_signal(&"state_physics_processing", delta)


## The sample as a script that needs no addon.
func leaf_of(sample: String) -> GDScript:
	return compile(LEAF + sample.substr(sample.find("\n")).replace(": Blackboard", ": Object"))


## Has `add_brain` add nodes to the page's guard, and checks that the guard does all five tasks.
func play_story(add_brain: Callable):
	wall(Vector3(-3, 0, 3), Vector3(3, 3, 0.5))
	bake()
	var hunt: APSSearch = configure(APSSearch.new(), {give_up_time = 8})
	add_child(hunt)
	await settle()
	var actor := body()
	remove_child(actor)
	actor.set_script(compile("extends CharacterBody3D\n" + samples_of(TREES)[0]))
	actor.posts.assign([Vector3(3, 0, 0), Vector3(0, 0, 0)])
	actor.hunt = hunt
	actor.collision_mask = 0
	var ai: APSPerception = configure(APSPerception.new(), {profile = preset("soldier")})
	var settings := {profile = preset("queries/find_cover"), auto_run = false}
	var board: Node = configure(APSBlackboard.new(), {name = "APSBlackboard"})
	for part in [ai, configure(APSEqsQuery.new(), settings), NavigationAgent3D.new(), board]:
		actor.add_child(part, true)
	add_brain.call(actor)
	actor.request_ready()
	place(actor)
	var is_at := func(point): return (actor.position - point).slide(Vector3.UP).length() < 1.5
	check(await until(func(): return actor.post == 1), "patrols")

	APS.emit_sound_at_location(Vector3(7, 0, 6), preset("sounds/thrown_object"))
	check(await until(is_at.bind(Vector3(7, 0, 6))), "investigates")
	var thief := player(Vector3(-2, 0, -7))
	await ticks(3)
	APS.emit_sound(thief, preset("sounds/gunshot"))
	check(await until(is_at.bind(thief.position)), "chases")

	ai.report_damage(thief, 30)
	await until(func(): return actor.cover_seconds > 0)
	check(actor.cover.z > 0 and await until(is_at.bind(actor.cover)), "takes cover")
	thief.position.y = -500
	await until(func(): return actor.cover_seconds <= 0)
	await until(hunt.is_searching)
	await ticks(3)
	equal(actor.agent.target_position, hunt.next_point(ai), "searches:")
	await until(func(): return not hunt.is_searching(), 20.0)
	check(await until(func(): return actor.agent.target_position in actor.posts), "patrols again")
