extends "res://demo/common/room.gd"
## The drone needs only its profile. This draws the range at which steps make the drone suspect.

const Ripple := preload("res://demo/common/marks/ripple.gd")

## The speed that shakes the floor at full strength, in metres a second.
const FULL_SPEED := 6.0


func _on_step_timer_timeout() -> void:
	var vibration := perception.profile.vibration
	var speed := player.get_real_velocity().length()
	if speed <= vibration.min_speed:
		return
	# A reading is strength * (1 - distance / range). Solve that for the suspect threshold.
	var strength := minf(speed / FULL_SPEED, 1.0)
	var reach := vibration.max_range * (1.0 - perception.profile.suspect_threshold / strength)
	Ripple.spread(self, player.global_position, reach, Palette.PLAYER)
