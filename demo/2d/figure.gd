@tool
extends Node2D
## Draws a character that looks along +X, from above or from the side.

const DARK := Color("121726")
const PALE := Color("e0e6f0")

@export var is_side_on := false
@export var coat := Color.WHITE:
	set(value):
		coat = value
		queue_redraw()


func _draw() -> void:
	var head := Vector2(0, -17) if is_side_on else Vector2(1, 0)
	if is_side_on:
		draw_rect(Rect2(-10, 0, 20, 24), coat)
	draw_circle(Vector2.ZERO, 10.0 if is_side_on else 11.0, coat, true, -1.0, true)
	draw_circle(head, 6.5, PALE, true, -1.0, true)
	draw_rect(Rect2(head + Vector2(3, -4), Vector2(5, 4 if is_side_on else 8)), DARK)
