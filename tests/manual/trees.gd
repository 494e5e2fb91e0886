extends "res://tests/manual/sampling.gd"
## Plays the manual's guard through an attack, with small stand-ins for the addons that drive it.

const TREES := "res://docs/behaviour-trees.md"
const TASKS := ["attack", "keep_watch"]
## The page's table of transitions: each state, with its events and where they lead.
const TRANSITIONS := {keep_watch = {reached = "attack"}, attack = {done = "keep_watch"}}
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
	var state := "keep_watch"

	func send_event(event):
		state = TRANSITIONS[state].get(event, state)

	func _physics_process(delta):
		get_node("Root/" + state).emit_signal(&"state_physics_processing", delta)


## The sample as a script that needs no addon.
func leaf_of(sample: String) -> GDScript:
	return compile(LEAF + sample.substr(sample.find("\n")).replace(": Blackboard", ": Object"))


## Has `add_brain` add nodes to the page's guard, and checks that they take over for each attack
## and hand back after it.
func play_story(add_brain: Callable):
	bake()
	await settle()
	var actor := body()
	remove_child(actor)
	actor.set_script(compile("extends CharacterBody3D\n" + samples_of(TREES)[0]))
	var watchman := APSGuard.new()
	var board: Node = configure(APSBlackboard.new(), {name = "APSBlackboard"})
	for part in [APSPerception.new(), watchman, board]:
		actor.add_child(part, true)
	add_brain.call(actor)
	actor.request_ready()
	place(actor)
	var printed := Printed.new()
	OS.add_logger(printed)
	var strikes := func(): return printed.lines.count("Strikes Player")
	var is_on := func(task): return watchman.get_task() == task

	var thief := player(Vector3(0, 0, -7))
	check(await until(is_on.bind(APS.TASK_CHASE)), "chases")
	check(await until(is_on.bind(APS.TASK_HELD)), "takes over")
	equal(strikes.call(), 0, "before the swing ends:")
	await seconds(2.7)
	equal(strikes.call(), 2, "at one who stays:")

	var stood := actor.position
	check(is_on.call(APS.TASK_HELD), "swings again")
	thief.position.z -= 3
	check(await until(is_on.bind(APS.TASK_CHASE), 1.0), "hands back")
	near(actor.position, stood, 0.1, "stands for the swing:")
	equal(strikes.call(), 2, "at one who steps away:")
	check(await until(is_on.bind(APS.TASK_HELD)), "catches up")

	thief.position.y = -500
	check(await until(is_on.bind(APS.TASK_SEARCH)), "searches")
	check(await until(is_on.bind(APS.TASK_PATROL), 90.0), "goes back")
	equal(strikes.call(), 2, "at one who is gone:")
	OS.remove_logger(printed)
