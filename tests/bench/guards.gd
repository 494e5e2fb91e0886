extends "res://tests/bench/benchmark.gd"
## What APSGuard costs, and the longest that one is stuck in an hour of seeded play.

const Garrison := preload("res://tests/guards/garrison.gd")


func run() -> void:
	var parent := yard.get_parent()
	parent.remove_child(yard)
	for title in Garrison.Layout.NAMES:
		var layout := Garrison.Layout.new(title)
		parent.add_child(layout)
		await layout.bake()
		if title == "Yard":
			await _time_walkers(layout)
			await _time_posts(layout)
		var garrison := Garrison.new(layout, 1)
		await garrison.play(1200)
		report("%s, 20 minutes: the longest without progress, s" % title, garrison.longest_stall, 1)
		layout.free()
	parent.add_child(yard)


func _time_walkers(layout: Garrison.Layout) -> void:
	var garrison := Garrison.new(layout, 1)
	garrison.set_physics_process(false)
	for index in 12:
		garrison.add_guard(garrison.open_ground(), 3).post_time = 0
	var bodies := garrison.guards.map(func(it): return it.get_parent())
	var starts := bodies.map(func(it): return it.position)
	var steps := []
	var with_guards := await _tick_ms(
		layout, func(): bodies.map(func(it): steps.append(it.velocity))
	)
	garrison.guards.map(func(it): it.free())
	steps.reverse()
	for index in bodies.size():
		bodies[index].position = starts[index]
	var replay := func():
		for body: CharacterBody3D in bodies:
			body.velocity = steps.pop_back()
			body.move_and_slide()
	var added := with_guards - await _tick_ms(layout, replay)
	report("Twelve walking guards, beyond their move_and_slide, ms", added, 3)
	garrison.free()


func _time_posts(layout: Garrison.Layout) -> void:
	var garrison := Garrison.new(layout, 1)
	garrison.set_physics_process(false)
	var floor_middle := Vector3(200, -1, 0)
	Garrison.Layout.Boxes.add(garrison, floor_middle, Vector3(200, 1, 200))
	for index in 1000:
		garrison.add_guard(
			floor_middle + Vector3(index % 40 * 4 - 80, 1, floori(index / 40.0) * 4 - 50)
		)
	var with_guards := await _tick_ms(layout)
	garrison.guards.map(func(it): it.free())
	report("A thousand guards at their posts, ms", with_guards - await _tick_ms(layout), 3)
	garrison.free()


## The mean tick, once the level has settled.
func _tick_ms(level: Node, work := func(): pass) -> float:
	var began := 0
	for tick in 1500:
		began = Time.get_ticks_usec() if tick == 300 else began
		work.call()
		await level.get_tree().physics_frame
	return (Time.get_ticks_usec() - began) / 1200e3
