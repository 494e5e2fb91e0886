extends RefCounted
## Draws a sound, a ping or a blast as a ring that spreads over the floor and fades.

const Ring := preload("res://demo/common/marks/ring.gd")
const RING := preload("res://demo/common/marks/ring.tscn")

const SECONDS := 0.8


## The ring is a child of `parent`, but does not move with it.
static func spread(parent: Node, center: Vector3, radius: float, color: Color) -> Ring:
	var ring: Ring = RING.instantiate()
	ring.top_level = true
	ring.position = center.slide(Vector3.UP)
	ring.radius = 0.0
	ring.color = color
	parent.add_child(ring)
	var tween := ring.create_tween().set_parallel().set_trans(Tween.TRANS_CUBIC)
	tween.tween_property(ring, ^"radius", radius, SECONDS).set_ease(Tween.EASE_OUT)
	tween.tween_property(ring, ^"color:a", 0.0, SECONDS).set_ease(Tween.EASE_IN)
	tween.finished.connect(ring.queue_free)
	return ring
