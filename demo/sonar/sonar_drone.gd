extends "res://demo/sight/guard.gd"
## Echolocation needs only the profile. This draws each ping out to where the drone would suspect.

const Ripple := preload("res://demo/common/marks/ripple.gd")

## The half angle of a directional pulse, in degrees.
const HALF_ANGLE_DEG := 101.0


func _ready() -> void:
	super()
	var pulse := create_tween().set_loops()
	pulse.tween_callback(_draw_ping).set_delay(perception.profile.echolocation.interval)


func _draw_ping() -> void:
	var profile := perception.profile
	# An echo is (1 - distance / range) squared. Solve that for the suspect threshold.
	var reach := profile.echolocation.max_range * (1.0 - sqrt(profile.suspect_threshold))
	var ping := Ripple.spread(self, global_position, reach, _coat.albedo_color)
	ping.rotation.y = global_rotation.y
	if profile.echolocation.directional:
		ping.half_angle_deg = HALF_ANGLE_DEG
