extends "res://tests/bench/watching.gd"
## What one search by three guards adds to a tick of the yard, over its first 30 seconds.

const SEARCH_TICKS := 1800
const SPEED := 2.5 / 60.0


func run() -> void:
	guards = yard.add_guards(1, 1) + yard.add_guards(1, 1) + yard.add_guards(1, 1)
	var target := Node3D.new()
	yard.add_child(target)
	var perceptions := add_aps(profile_of(["vision"]), [])
	var search := APSSearch.new()
	yard.add_child(search)
	for perception in perceptions:
		search.add_searcher(perception)
		perception.report_target(target, 0.3, guards[0].position)
	var without := await time_ticks()
	search.begin(target)
	var walk := func():
		for index in guards.size():
			var point := search.next_point(perceptions[index]) * Vector3(1, 0, 1)
			guards[index].position = guards[index].position.move_toward(point, SPEED)
			if not guards[index].position.is_equal_approx(point):
				guards[index].look_at(point)
	var ticks := (await time_ticks(walk, SEARCH_TICKS)).map(func(ms): return ms - median(without))
	if not search.is_searching():
		push_error("the search ended early")
	ticks.sort()
	report("One search: cells", search.get_cell_positions().size(), 0)
	report(
		"One search: mean, ms a tick", ticks.reduce(func(sum, ms): return sum + ms) / ticks.size()
	)
	report("One search: 99th percentile, ms", ticks[ticks.size() * 99 / 100])
	search.free()
	remove_aps()
	remove_guards()
