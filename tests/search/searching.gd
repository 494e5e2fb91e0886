extends "res://tests/queries/surveying.gd"
## The words that search tests are written in. The floor is 40 m across.

## Out of everyone's range.
const NOWHERE := Vector3(0, -500, 0)

var search: APSSearch
var thief: CharacterBody3D
var endings := []


## A team that has been told of the thief at this point, and has lost them. The thief is far away.
func team(searchers: Array, last_known := Vector3.ZERO, settings := {}):
	search = configure(APSSearch.new(), settings)
	search.search_ended.connect(endings.append)
	add_child(search, true)
	thief = player(NOWHERE)
	search.set_meta("thief", thief)
	await settle()
	for searcher in searchers:
		search.add_searcher(searcher)
		searcher.report_target(thief, 0.3, last_known)
	await ticks(4)


## Begins, and waits for the probability to be in place.
func begin():
	search.begin(thief)
	await until(func(): return total() > 0.0)


## A searcher who clears nothing.
func listener(at := Vector3(15, 0, 15)) -> APSPerception:
	return with_sense("hearing", {}, at)


## The probability in the cells whose middles meet a condition.
func total(counts := func(_at): return true) -> float:
	var positions := search.get_cell_positions()
	var chances := search.get_cell_probabilities()
	var sum := 0.0
	for index in positions.size():
		sum += chances[index] if counts.call(positions[index]) else 0.0
	return sum


func total_near(point: Vector3, radius: float) -> float:
	return total(func(at): return at.distance_to(point) <= radius)


## Slides each searcher straight toward its point, facing it.
func walk_the_team(searchers: Array, time: float):
	for tick in roundi(time * 60):
		for searcher in searchers:
			var actor: Node3D = searcher.get_parent()
			var point := search.next_point(searcher) * Vector3(1, 0, 1)
			if actor.position.distance_to(point) > 0.1:
				actor.look_at(point)
				actor.position = actor.position.move_toward(point, 3.0 / 60)
		await ticks(1)
