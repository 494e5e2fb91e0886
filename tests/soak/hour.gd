extends "res://tests/soak/soak.gd"
## The whole of `cargo xtask soak`. APS_SOAK_SEED chooses the mischief.

const ROUNDS := 12
const ROUND_SECONDS := 300.0
## Caches and the allocator's own pools fill during these.
const WARM_UP_ROUNDS := 6
## How much each figure may grow after that.
const SLACK := {"objects": 16, "static KiB": 256, "resident KiB": 2048}


func test_an_hour_of_mischief():
	begin(int(OS.get_environment("APS_SOAK_SEED")))
	var rounds := []
	while rounds.size() < ROUNDS and failures.is_empty():
		await play_round(ROUND_SECONDS)
		rounds.append(_memory())
		print("after %d minutes: %s" % [rounds.size() * ROUND_SECONDS / 60, rounds.back()])
	tally.sort()
	print("counted: ", tally)
	if not failures.is_empty():
		return
	var signals := ClassDB.class_get_signal_list("APSPerception", true).map(
		func(it): return it.name
	)
	var scripts := ["_evaluate", "_score", "get_aps_stance", "get_aps_health"]
	var outcomes := ["spot found", "cover claimed", "search_ended", "meter drawn", "route found"]
	signals += ["call_started", "call_ended", "alert_changed", "task_changed", "recording_finished"]
	check_coverage(signals + scripts + outcomes)
	for figure in rounds.back():
		var warm: int = rounds.slice(0, WARM_UP_ROUNDS).map(func(it): return it[figure]).max()
		var growth: int = rounds.back()[figure] - warm
		check(growth <= SLACK[figure], "%s grew by %d" % [figure, growth])


func _memory() -> Dictionary:
	var figures := {
		"objects": int(Performance.get_monitor(Performance.OBJECT_COUNT)),
		"static KiB": OS.get_static_memory_usage() >> 10,
	}
	# Godot does not count Rust's heap, so ask the system, where it will say.
	var status := FileAccess.open("/proc/self/status", FileAccess.READ)
	while status and not status.eof_reached():
		var line := status.get_line()
		if line.begins_with("VmRSS:"):
			figures["resident KiB"] = line.to_int()
	return figures
