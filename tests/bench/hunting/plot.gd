extends RefCounted
## One seeded hunt's opening, and all that its target will do. Both methods get the same one.

const Layout := preload("res://tests/bench/hunting/layout.gd")

const SEARCHERS := 3
## The walk from where the target was lost to where it first hides, in metres.
const FLIGHT := Vector2(10, 35)
## How many hiding places it weighs up.
const CHOICES := 6
## Enough sneaking for the whole time limit.
const LEGS := 20

var last_known: Vector3
var posts: Array[Vector3] = []
var flight: PackedVector3Array
## From the hiding place on, from cover to cover.
var sneaking: PackedVector3Array

var _layout: Layout
var _random := RandomNumberGenerator.new()


func _init(layout: Layout, hunt_seed: int) -> void:
	_layout = layout
	_random.seed = hunt_seed
	while not _try_an_opening():
		pass
	sneaking = [flight[-1]]
	for leg in LEGS:
		sneaking.append_array(_walk_from(sneaking[-1], Vector2(6, 20), _leads_away))


static func length_of(path: PackedVector3Array) -> float:
	var length := 0.0
	for index in range(1, path.size()):
		length += path[index].distance_to(path[index - 1])
	return length


## The searchers come in 6 to 12 m from the last sighting. The target has run to cover that cannot
## be seen from there, nor from where they come in.
func _try_an_opening() -> bool:
	last_known = Vector3(_random.randf() - 0.5, 0, _random.randf() - 0.5) * Layout.SIDE * 0.7
	var is_out_of_sight := func(spot): return _layout.is_hidden(last_known, spot)
	var chase := _walk_from(last_known, Vector2(6, 12), is_out_of_sight)
	if chase.is_empty() or chase[0].distance_to(last_known) > 0.1:
		return false
	posts = [chase[-1]]
	for index in SEARCHERS - 1:
		var step := _walk_from(posts[0], Vector2(1, 5), is_out_of_sight)
		if step.is_empty():
			return false
		posts.append(step[-1])
	var is_safe := func(spot):
		var is_hidden_from := func(watcher): return _layout.is_hidden(spot, watcher)
		return _layout.has_cover(spot) and (posts + [last_known]).all(is_hidden_from)
	flight = _walk_to_cover(last_known, FLIGHT, is_safe)
	return not flight.is_empty()


## A walk of a length in this range to a random point that `suits`, or nothing.
func _walk_from(start: Vector3, lengths: Vector2, suits: Callable) -> PackedVector3Array:
	for attempt in 60:
		var way := Vector3.RIGHT.rotated(Vector3.UP, _random.randf() * TAU)
		var end := start + way * lengths.y * sqrt(_random.randf())
		var path := _layout.path(start, end) if suits.call(end) else PackedVector3Array()
		if length_of(path) >= lengths.x and length_of(path) <= lengths.y:
			return path
	return []


## The best hidden of a few such walks' ends, as a player would choose.
func _walk_to_cover(start: Vector3, lengths: Vector2, suits: Callable) -> PackedVector3Array:
	var best := PackedVector3Array()
	for choice in CHOICES:
		var walk := _walk_from(start, lengths, suits)
		if walk and (not best or _layout.concealment(walk[-1]) > _layout.concealment(best[-1])):
			best = walk
	return best


## A sneak keeps to cover, and does not go back to where it was seen.
func _leads_away(spot: Vector3) -> bool:
	return spot.distance_to(last_known) > FLIGHT.x and _layout.has_cover(spot)
