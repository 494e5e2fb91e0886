extends "res://demo/heist/actors/sentry.gd"
## A dog that follows the player's trail, and barks to alert the guards. It does not bite.

const Ring := preload("res://demo/common/marks/ring.gd")

const NOISES: Dictionary[int, String] = {
	APS.TASK_PATROL: "Hmph.",
	APS.TASK_NOTICE: "Sniff, sniff.",
	APS.TASK_CHASE: "Woof! Woof!",
	APS.TASK_SEARCH: "Sniff, sniff.",
}


func _ready() -> void:
	super()
	($Reach as Ring).radius = perception.profile.smell.max_range
	brain.task_changed.connect(_on_task_changed)
	perception.ai_suspect.connect(_on_suspect.unbind(2))


func _on_suspect(target: Node3D) -> void:
	if perception.get_state(target) == APS.STATE_SUSPECTED:
		say("Grrr...")


# Not from bark, which only one of a squad emits: a dog makes its noise whoever else has spoken.
func _on_task_changed(_previous: APS.Task, current: APS.Task) -> void:
	if current in NOISES:
		say(NOISES[current])
