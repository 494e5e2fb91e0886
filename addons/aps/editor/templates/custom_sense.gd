# meta-name: Custom sense
# meta-description: Senses the targets in a group, more strongly the nearer they are
@tool
extends APSCustomSense
## Add this to the Custom Senses of an APSProfile.

## Only targets in this group are sensed.
@export var group: StringName = &"burning"


func _init() -> void:
	sense_name = &"_CLASS_SNAKE_CASE_"


## Returns how strongly the AI senses a target within max_range, from 0 to 1. It must not await.
## In a 2D game, write _evaluate_2d(perception: APSPerception2D, target: Node2D) instead, and
## multiply max_range by APS.get_pixels_per_metre().
func _evaluate(perception: APSPerception, target: Node3D) -> float:
	if not target.is_in_group(group) or max_range == 0.0:
		return 0.0
	var distance: float = perception.global_position.distance_to(target.global_position)
	return clampf(1.0 - distance / max_range, 0.0, 1.0)
