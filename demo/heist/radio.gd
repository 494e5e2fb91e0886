extends Node
## Shares one squad member's belief with all the guards.

## Emitted when an actor speaks, for the subtitles.
signal overheard(speaker: String, words: String)

## A report's confidence: enough for Detected, but Tracked needs the guard's own vision.
const CONFIDENCE := 0.5
const SECONDS_BETWEEN_CALLS := 0.5
## Reports of one trick within this many seconds count as one event.
const SAME_EVENT := 0.5

@export var listeners: Array[APSPerception] = []

var busy_for := 0.0


func _physics_process(delta: float) -> void:
	busy_for = maxf(busy_for - delta, 0.0)


## Tells the others where the caller last perceived the target.
func call_in(caller: APSPerception, target: Node3D) -> void:
	if busy_for > 0.0:
		return
	busy_for = SECONDS_BETWEEN_CALLS
	for listener in listeners:
		if listener != caller:
			listener.report_target(target, CONFIDENCE, caller.get_last_known_position(target))


func say(speaker: String, words: String) -> void:
	overheard.emit(speaker, words)


func is_quiet() -> bool:
	return busy_for == 0.0


## Writes a note of a trick in every guard's memory, and returns how many times it has been used.
func tally(trick: StringName) -> int:
	var count := 0
	for listener in listeners:
		var note := listener.recall_tag(self, trick)
		if note == null or note.age > SAME_EVENT:
			listener.remember(self, trick)
		count = maxi(count, listener.recall_tag(self, trick).count)
	return count
