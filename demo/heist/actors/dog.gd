extends "res://demo/heist/actors/sentry.gd"
## A dog that follows the player's scent, and barks to alert the guards. It does not bite.

const Ring := preload("res://demo/common/marks/ring.gd")

const TROT_SPEED := 2.4


func _ready() -> void:
	($Reach as Ring).radius = perception.profile.smell.max_range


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
			radio.call_in(perception, quarry)
		_:
			_feel(Mood.CALM, "Hmph.")
			walk_patrol()


func _feel(next_mood: Mood, words: String) -> void:
	if mood != next_mood:
		start_afresh(next_mood)
		say(words)
