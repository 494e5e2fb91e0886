extends "res://tests/bench/benchmark.gd"
## Building the copy of the navmesh, and following a rebake. It leaves the yard baked.

const Questions := preload("res://tests/bench/questions.gd")

## Each round takes the ground from under a guard, and puts it back.
const ROUNDS := 2
const HOLE_REACH := 3.0

var _footing := Questions.footing()
var _guard: Node3D


func run() -> void:
	_guard = yard.add_guards(1, 1)[0]
	var hole := PackedVector3Array()
	for corner in [Vector3(-1, 0, -1), Vector3(1, 0, -1), Vector3(1, 0, 1), Vector3(-1, 0, 1)]:
		hole.append(_guard.position + corner * HOLE_REACH)
	var whole := yard.bake()
	var holed := yard.bake(hole)
	report("Navmesh polygons", whole.get_polygon_count(), 0)

	# Before any query, APS has no copy to keep up, so this is Godot's share of a rebake.
	await _swap_unasked(holed)
	var unasked := await _swap_unasked(whole)

	# APS reads the whole scene tree on first use, which is no part of the copy.
	APS.cancel_query(APS.submit_query(_footing, _guard, {}))
	var empty := await empty_tick_ms(true)
	var first := await time_queries(_footing, {_guard: {}}, [], true)
	report("Navmesh copy: main thread, ms", first.total_ms - empty * first.ticks)
	report("Navmesh copy: worst tick, ms", first.worst_ms)
	report("Navmesh copy: ticks until the first answer", first.ticks, 0)

	var spans: Array[Span] = []
	for lap in ROUNDS:
		spans.append(await _swap(holed, APS.QUERY_NO_RESULT))
		spans.append(await _swap(whole, APS.QUERY_READY))
	report("Rebake: worst tick, ms", median(spans.map(func(span): return span.worst_ms)))
	report("Rebake: ticks until answers follow it", median(spans.map(func(s): return s.ticks)), 0)
	report("Rebake, Godot alone: worst tick, ms", unasked.worst_ms)
	report("Rebake, Godot alone: ticks until its map follows", unasked.ticks, 0)


func _swap_unasked(mesh: NavigationMesh) -> Span:
	var map := yard.get_world_3d().navigation_map
	# The empty map's own first update must not be taken for this one.
	for index in 4:
		await empty_tick_ms(true)
	var before := NavigationServer3D.map_get_iteration_id(map)
	var has_followed := func(): return NavigationServer3D.map_get_iteration_id(map) != before
	return await time(yard.region.set_navigation_mesh.bind(mesh), has_followed, true)


## Asks again and again until the answer is the one that only the new mesh gives.
func _swap(mesh: NavigationMesh, expected: int) -> Span:
	var asked := {id = 0}
	var has_followed := func():
		var status := APS.get_query_result(asked.id).status
		if status not in [expected, APS.QUERY_PENDING]:
			asked.id = APS.submit_query(_footing, _guard, {})
		return status == expected
	return await time(yard.region.set_navigation_mesh.bind(mesh), has_followed, true)
