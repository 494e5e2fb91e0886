extends "res://tests/manual/trees.gd"
## Follows the recipes, each on the tutorial's level.

const Tutorial := preload("res://tests/manual/tutorial.gd")


func _recipes_1(sample: String):
	var level := await _tutorial_with_timer(sample, "blind_creature", 20)
	var monster := level.get_node("Guard")
	monster.get_node("APSPerception").profile.echolocation = null
	monster.player = level.get_node("Player")
	configure(monster.get_node("APSGuard"), {route = null, roam_radius = 30})

	monster.get_node("Timer").start(5)
	await until(func(): return monster.get_node("APSGuard").get_task() == APS.TASK_INVESTIGATE)
	monster.get_node("Timer").stop()
	equal(monster.get_node("APSPerception").get_known_targets(), [], "it is told no more:")
	await until(func(): return monster.position.distance_to(monster.player.position) < 8, 20)


func _recipes_2(sample: String):
	var tutorial := Tutorial.new(Tutorial.PAGE_3D)
	tutorial.add_nodes("res://docs/recipes.md")
	var level := tutorial.level
	var head: Node3D = level.get_node("SecurityCamera/Head")
	var eye: APSPerception = configure(head.get_node("APSPerception"), {profile = preset("turret")})
	level.get_node("Guard/APSPerception").team = &"guards"
	level.get_node("SecurityCamera").set_script(compile(sample))
	add_child(level)
	await tutorial.bake()
	await until(func(): return level.get_node("Player") in eye.get_visible_targets())
	var turned := head.rotation.y
	await until(func(): return level.get_node("Guard").position.x > 3, 15)
	near(head.rotation.y, turned, 0.05, "the head stops:")


func _recipes_3(sample: String):
	var printed := Printed.new()
	OS.add_logger(printed)
	var level := await _tutorial_with_timer(sample, "soldier", 1)
	var asked := {profile = preset("queries/fighting_cover"), auto_run = false, claim_cover = true}
	var soldier := level.get_node("Guard")
	soldier.add_child(configure(APSEqsQuery.new(), asked), true)
	level.get_node("Player").position = Vector3(-1, 1, -7)
	await until(soldier.get_node("APSEqsQuery").has_result)
	await seconds(3)
	printed.lines.clear()
	await until(func(): return "Fires at Player" in printed.lines)
	check(absf(soldier.position.x + 1) > 2 and soldier.position.z > 0, "it is not at cover")
	level.get_node("Player").position.z = -90
	await until(func(): return soldier.get_node("APSGuard").get_task() != APS.TASK_HELD, 7.5)
	OS.remove_logger(printed)


func _recipes_4(sample: String):
	var actor := scripted(sample)
	var legs := APSGuard.new()
	legs.add_to_group(&"guards")
	actor.add_child(legs)
	actor.set_hard(true)
	equal([APS.difficulty, legs.run_speed], [2.0, 5.5])
	APS.difficulty = 1.0


## The tutorial's level, whose guard has this script and preset, and a timer.
func _tutorial_with_timer(sample: String, kind: String, interval: float) -> Node3D:
	var tutorial := Tutorial.new(Tutorial.PAGE_3D)
	var actor := tutorial.level.get_node("Guard")
	actor.set_script(compile(sample))
	actor.get_node("APSPerception").profile = preset(kind).duplicate()
	var timer: Timer = configure(Timer.new(), {wait_time = interval, autostart = true})
	timer.timeout.connect(actor._on_timer_timeout)
	actor.add_child(timer, true)
	add_child(tutorial.level)
	await tutorial.bake()
	return tutorial.level
