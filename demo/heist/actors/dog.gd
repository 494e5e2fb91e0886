extends "res://demo/heist/actors/sentry.gd"
## A dog that follows the player's trail, and barks to alert the guards. It does not bite.

const Ring := preload("res://demo/common/marks/ring.gd")

const TROT_SPEED := 2.4
## Slower than a creeping thief, so that only one who lingers is caught up with.
const SNIFF_SPEED := 0.9
## The dog gives up on a trail whose newest mark is this many seconds old.
const COLD_TRAIL := 10.0

var _scent: Node3D


func _ready() -> void:
	($Reach as Ring).radius = perception.profile.smell.max_range
	perception.ai_trail_found.connect(_on_trail_found.unbind(2))


func _physics_process(_delta: float) -> void:
	var quarry := perception.get_attention_target()
	var state := perception.get_state(quarry) if quarry else APS.STATE_UNDETECTED
	match state:
		APS.STATE_SUSPECTED:
			_feel(Mood.SUSPICIOUS, "Grrr...")
			face(perception.get_last_known_position(quarry))
		APS.STATE_DETECTED, APS.STATE_TRACKED:
			_feel(Mood.ALERT, "Woof! Woof!")
			walk_to(perception.get_last_known_position(quarry), TROT_SPEED, 2.0)
		_ when _is_on_a_trail():
			_feel(Mood.SEARCHING, "Sniff, sniff.")
			walk_to(perception.get_trail_point(_scent), SNIFF_SPEED)
		_:
			_feel(Mood.CALM, "Hmph.")
			walk_patrol()


func _on_trail_found(target: Node3D) -> void:
	_scent = target


func _is_on_a_trail() -> bool:
	var age := perception.get_trail_age(_scent) if _scent else -1.0
	return age >= 0.0 and age < COLD_TRAIL


func _feel(next_mood: Mood, words: String) -> void:
	if mood != next_mood:
		start_afresh(next_mood)
		say(words)
