extends RefCounted
## What benchmarks are written with: timing whole ticks, and reporting figures.

const Yard := preload("res://tests/bench/yard.gd")

## Work that has not ended after this many ticks never will.
const TICK_LIMIT := 600

var yard: Yard


## The ticks that some work took.
class Span:
	var ticks := 0
	var total_ms := 0.0
	var worst_ms := 0.0


func _init(level: Yard) -> void:
	yard = level


## Calls `start`, and times whole ticks until `is_done`. Paced ticks come in real time, as a game's
## do, so that other threads get as far in each as they would in play. The waits are not counted.
func time(start: Callable, is_done: Callable, is_paced := false) -> Span:
	var span := Span.new()
	await yard.get_tree().physics_frame
	var began := Time.get_ticks_usec()
	start.call()
	while span.ticks < TICK_LIMIT:
		await yard.get_tree().physics_frame
		var ms := (Time.get_ticks_usec() - began) / 1000.0
		span.ticks += 1
		span.total_ms += ms
		span.worst_ms = maxf(span.worst_ms, ms)
		if is_paced:
			wait_out_tick(ms)
		began = Time.get_ticks_usec()
		if is_done.call():
			return span
	push_error("the work had not ended after %d ticks" % TICK_LIMIT)
	return span


## Sleeps for the rest of a tick that took this long.
func wait_out_tick(ms: float) -> void:
	OS.delay_usec(maxi(0, int(1e6 / Engine.physics_ticks_per_second - ms * 1000.0)))


## What one tick of the level costs with nothing asked of it.
func empty_tick_ms(is_paced := false) -> float:
	var samples := []
	for index in 5:
		samples.append((await time(func(): pass, func(): return true, is_paced)).total_ms)
	return median(samples)


## Submits a query for each guard on one tick, and times them until all have ended. Their results
## are added to `results`.
func time_queries(
	profile: APSEqsProfile, contexts_by_guard: Dictionary, results: Array, is_paced := false
) -> Span:
	var ids := []
	var is_2d: bool = contexts_by_guard.keys()[0] is Node2D
	var submit_query: Callable = APS.submit_query_2d if is_2d else APS.submit_query
	var get_result: Callable = APS.get_query_result_2d if is_2d else APS.get_query_result
	var submit := func():
		for guard in contexts_by_guard:
			ids.append(submit_query.call(profile, guard, contexts_by_guard[guard]))
	var has_ended := func(id): return get_result.call(id).status != APS.QUERY_PENDING
	var span := await time(submit, func(): return ids.all(has_ended), is_paced)
	for id in ids:
		var result: RefCounted = get_result.call(id)
		# A query that gave up would look very fast.
		if result.status not in [APS.QUERY_READY, APS.QUERY_NO_RESULT]:
			push_error("a query did not run: " + result.message)
		results.append(result)
	return span


func median(samples: Array) -> float:
	var sorted := samples.duplicate()
	sorted.sort()
	var middle := (sorted.size() - 1) / 2.0
	return (sorted[floori(middle)] + sorted[ceili(middle)]) / 2.0


## Prints a row for `cargo xtask bench` to put in its table.
func report(label: String, value: float, decimals := 2) -> void:
	print("figure\t%s\t%.*f" % [label, decimals, value])


## Godot's own count leaves out Rust's heap. This is 0 where there is no /proc.
func resident_kib(field := "VmRSS:") -> float:
	var status := FileAccess.open("/proc/self/status", FileAccess.READ)
	while status and not status.eof_reached():
		var line := status.get_line()
		if line.begins_with(field):
			return line.to_int()
	return 0.0
