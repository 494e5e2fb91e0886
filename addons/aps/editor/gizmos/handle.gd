@tool
extends RefCounted
## A point that sets one property as it is dragged.

var label: String
var holder: Object
var property: StringName
## The transform from the space that the handle moves in to world space.
var frame: Transform3D


func value() -> Variant:
	return holder.get(property)


## The handle's position in world space.
func position() -> Vector3:
	return frame * _point()


## The value that puts the handle under a camera ray, or the current value if there is none.
func value_under(from: Vector3, direction: Vector3) -> Variant:
	var inverse: Transform3D = frame.affine_inverse()
	return _value_under(inverse * from, (inverse.basis * direction).normalized())


func _point() -> Vector3:
	return Vector3.ZERO


func _value_under(_from: Vector3, _direction: Vector3) -> Variant:
	return value()
