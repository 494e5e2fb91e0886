# meta-name: Custom generator
# meta-description: Proposes points on a circle around the center
@tool
extends APSEqsCustomGenerator
## Make this the Generator of an APSEqsProfile.

## How many points to propose.
@export_range(1, 256) var count: int = 16


## Returns the candidates around one position of the center context. It must not await.
## In a 2D game, write _generate_2d(center: Vector2) instead, and multiply radius_max by
## APS.get_pixels_per_metre().
func _generate(center: Vector3) -> Array[Vector3]:
	var points: Array[Vector3] = []
	for index: int in count:
		points.append(
			center + Vector3.FORWARD.rotated(Vector3.UP, TAU * index / count) * radius_max
		)
	return points
