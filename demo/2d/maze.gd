@tool
extends Node2D
## A maze drawn from text, with no colliders or navigation. Its APSGrid2D tells APS of the walls.

const CELL := Vector2(32, 32)
const WALL := Color("4d5a7b")
const FLOOR := Color("262e44")

## A line for each row of cells, with # for a wall. Walls must enclose the floor.
@export_multiline var plan := "":
	set(value):
		plan = value
		queue_redraw()

var _paths := AStarGrid2D.new()


func _ready() -> void:
	var rows := plan.split("\n")
	_paths.region = Rect2i(0, 0, rows[0].length(), rows.size())
	_paths.cell_size = CELL
	_paths.offset = CELL / 2.0
	_paths.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
	_paths.update()
	for y in rows.size():
		for x in rows[y].length():
			_paths.set_point_solid(Vector2i(x, y), rows[y][x] == "#")
	($APSGrid2D as APSGrid2D).copy_astar_grid(_paths)


func _draw() -> void:
	var rows := plan.split("\n")
	for y in rows.size():
		for x in rows[y].length():
			var square := Rect2(Vector2(x, y) * CELL, CELL)
			if rows[y][x] == "#":
				draw_rect(square, WALL)
			else:
				draw_rect(square.grow(-1.0), FLOOR)


func is_open(point: Vector2) -> bool:
	return not _paths.is_point_solid(point / CELL)


## The middle of the next cell on the way to a goal, or `from` if there is none.
func step_toward(from: Vector2, goal: Vector2) -> Vector2:
	var path := _paths.get_point_path(from / CELL, goal / CELL)
	return path[1] if path.size() > 1 else from
