extends "res://demo/heist/actors/sentry.gd"
## Follows its nose, and barks for the guards. It does not bite.

const Ring := preload("res://demo/common/marks/ring.gd")

const SNIFFING := 1
const BARKING := 3
const TROT_SPEED := 2.4


func _ready() -> void:
	($Reach as Ring).radius = perception.profile.smell.max_range


func _physics_process(_delta: float) -> void:
	var quarry := perception.get_attention_target()
	var state := perception.get_state(quarry) if quarry else APS.STATE_UNDETECTED
	match state:
		APS.STATE_SUSPECTED:
			_feel(SNIFFING, "Grrr...")
			face(perception.get_last_known_position(quarry))
		APS.STATE_DETECTED, APS.STATE_TRACKED:
			_feel(BARKING, "Woof! Woof!")
			walk_to(perception.get_last_known_position(quarry), TROT_SPEED, 2.0)
			radio.call_in(perception, quarry)
		_:
			_feel(0, "Hmph.")
			walk_patrol()


func _feel(next_mood: int, words: String) -> void:
	if mood != next_mood:
		start_afresh(next_mood)
		say(words)
