extends RefCounted
## Draws the meter's marks in whole pixels, for sizes at which a font is a smudge.

const _ROWS: Dictionary[String, Array] = {
	"?": ["###.", "..##", ".##.", ".#..", "....", ".#.."],
	"!": [".##.", ".##.", ".##.", ".##.", "....", ".##."],
}
const _CENTRE := Vector2(2, 3)
# The radius that a mark needs for each pixel of its dots' width.
const _ROOM := 4.5


## Draws a mark about the item's origin, as large as fits in the radius.
static func draw(item: CanvasItem, mark: String, radius: float, color: Color) -> void:
	var dot := Vector2.ONE * maxf(floorf(radius / _ROOM), 1.0)
	var rows: Array = _ROWS.get(mark, [])
	for y: int in rows.size():
		for x: int in rows[y].length():
			if rows[y][x] == "#":
				item.draw_rect(Rect2((Vector2(x, y) - _CENTRE) * dot, dot), color)
