extends Node3D
## What every test can do: wait in game time, and check what it finds. It is also the test's level.

const SignalLog := preload("res://tests/support/signal_log.gd")

var error_log: Logger
var failures := []
var checks := 0
var is_finished := false


func play(method: String):
	await call(method)
	is_finished = true


## Waits until this many ticks have run in full.
func ticks(count: int):
	for tick in count:
		await get_tree().physics_frame
	await get_tree().process_frame


## Waits until physics can be read. With a physics thread, that is only during a tick.
func physics_open():
	if OS.has_feature("physics_thread") and not Engine.is_in_physics_frame():
		await get_tree().physics_frame


## Plays one turn of a game with manual time.
func advance(time: float):
	await physics_open()
	APS.advance(time)


## Waits this many seconds at normal speed.
func seconds(time: float):
	await ticks(roundi(time * Engine.physics_ticks_per_second))


## Waits until the condition holds, and fails if it does not within the limit. A wait is no check: a
## test must also check what has become true.
func until(condition: Callable, limit := 10.0) -> bool:
	for tick in roundi(limit * Engine.physics_ticks_per_second):
		if condition.call():
			break
		await ticks(1)
	return condition.call() or check(false, "waited %s s in vain" % limit)


func check(condition: bool, message := "expected true") -> bool:
	checks += 1
	if not condition:
		var callers := get_stack().filter(func(frame): return "/support/" not in frame.source)
		var place := "line %d: " % callers[0].line if not callers.is_empty() else ""
		failures.append(place + message)
	return condition


func equal(actual, expected, what := "") -> bool:
	var is_text := actual is String or actual is StringName
	var comparable := is_text or typeof(actual) == typeof(expected) or null in [actual, expected]
	var message := "%s got %s, expected %s" % [what, actual, expected]
	return check(comparable and actual == expected, message.strip_edges())


## Compares numbers or vectors.
func near(actual, expected, tolerance := 0.005, what := "") -> bool:
	var message := "%s got %s, expected %s within %s" % [what, actual, expected, tolerance]
	if actual == null:
		return check(false, message.strip_edges())
	var is_vector := actual is Vector3 or actual is Vector2
	var gap: float = actual.distance_to(expected) if is_vector else absf(actual - expected)
	return check(gap <= tolerance, message.strip_edges())


## Runs the action, which must log exactly one error or warning, holding all the words.
func one_error(words: Array, action: Callable):
	equal(error_log.take(), [], "errors beforehand:")
	printerr("[expected errors begin]")
	await action.call()
	printerr("[expected errors end]")
	var errors: Array = error_log.take()
	var is_clear: bool = errors.size() == 1 and words.all(func(word): return word in errors[0])
	check(is_clear, "expected one error with %s, got %s" % [words, errors])


## Frees all that the test has built, so that it can try another case.
func clear_level():
	await ticks(1)
	for child in get_children():
		child.free()
