extends RefCounted
## Records every signal of an APSPerception or an APSPerception2D, in order.

## Each entry is a signal's arguments by name, with its own name under "signal" and the game
## time since recording began under "time".
var entries := []

var _began := Engine.get_physics_frames()


func _init(perception: Node):
	for info in ClassDB.class_get_signal_list(perception.get_class(), true):
		perception.connect(info.name, _record.bind(info))


## The entries of one signal.
func of(signal_name: String) -> Array:
	return entries.filter(func(entry): return entry.signal == signal_name)


func count(signal_name: String) -> int:
	return of(signal_name).size()


## The latest entry of one signal, or an empty one.
func last(signal_name: String) -> Dictionary:
	return of(signal_name).back() if count(signal_name) > 0 else {}


## The names of the signals that mark a state, without their prefix.
func story() -> Array:
	var marks := ["suspect", "detect", "track", "lost", "remember", "forget"]
	var names := entries.map(func(entry): return entry.signal.trim_prefix("ai_"))
	return names.filter(func(signal_name): return signal_name in marks)


func clear():
	entries.clear()


func _record(...values):
	var info: Dictionary = values.pop_back()
	var ticks := Engine.get_physics_frames() - _began
	var entry := {"signal": info.name, "time": float(ticks) / Engine.physics_ticks_per_second}
	for index in values.size():
		entry[info.args[index].name] = values[index]
	entries.append(entry)
