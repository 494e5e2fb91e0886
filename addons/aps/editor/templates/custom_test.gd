# meta-name: Custom test
# meta-description: Prefers the candidates that are higher than the context
@tool
extends APSEqsCustomTest
## Add this to the Tests of an APSEqsProfile.

## The height above the context that scores 1.
@export_range(0.1, 20.0, 0.1, "suffix:m") var best_height: float = 3.0


## Returns a candidate's raw score, 0 to 1. A filter discards a candidate at 0. It must not await.
## In a 2D game, write _score_2d(position: Vector2, context_positions: PackedVector2Array) instead.
func _score(position: Vector3, context_positions: PackedVector3Array) -> float:
	var score: float = 1.0
	for other: Vector3 in context_positions:
		score = minf(score, 0.5 + 0.5 * (position.y - other.y) / best_height)
	return maxf(score, 0.0)
