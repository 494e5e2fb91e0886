extends "res://tests/worlds/chunks.gd"
## A level for a game to quit in, with every kind of work pending, and with scripts' values wherever
## APS can hold them.

const Arena := preload("res://tests/soak/arena.gd")


## After one tick a region is being read, and after 25 a worker is building it.
func leave_work_pending(tick_count: int):
	region(grid(200, 1))
	var idle := func(_event, _actor): pass
	var sixth = configure(Arena.Sixth.new(), {sense_name = &"sixth", on_event = idle})
	await team([guard({profile = profile({custom_senses = [sixth]})})])
	search.begin(thief)
	var asked := question(generator("Ring"), [configure(Arena.Whim.new(), {on_event = idle})])
	asker(asked, {blackboard = {on_done = func(): pass}}).run_query()
	APS.submit_query(asked, thief, {})
	await ticks(tick_count)
