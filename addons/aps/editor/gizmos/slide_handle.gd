@tool
extends "handle.gd"
## A handle that slides along a line from the origin: a range, a radius or one side of a box.

const Lift := preload("lift.gd")

## The handle's position when the value is 1.
var unit: Vector3
var step: float = 0.1
var most: float = 10000.0


func _init(
	text: String, object: Object, key: StringName, space: Transform3D, at_one: Vector3
) -> void:
	label = text
	holder = object
	property = key
	frame = space
	unit = at_one


func _point() -> Vector3:
	# A box's size has a value for each axis, and the product keeps only this handle's axis.
	return unit * (value() if value() is float else Lift.vector(value()))


func _value_under(from: Vector3, direction: Vector3) -> Variant:
	# The point on the line nearest to the ray, from the components perpendicular to the ray.
	var across: Vector3 = unit.slide(direction)
	if across.length() <= 0.01 * unit.length():
		return value()
	var amount: float = clampf(
		snappedf(from.dot(across) / across.length_squared(), step), 0.0, most
	)
	if value() is float:
		return amount
	var size: Vector3 = Lift.vector(value())
	size[unit.abs().max_axis_index()] = amount
	return size as Variant if value() is Vector3 else Vector2(size.x, size.z)
