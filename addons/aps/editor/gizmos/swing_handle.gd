@tool
extends "handle.gd"
## A handle that swings on an arc: a half angle in degrees, from the frame's -Z toward its +X.

var radius: float


func _init(text: String, object: Object, key: StringName, space: Transform3D, reach: float) -> void:
	label = text
	holder = object
	property = key
	frame = space
	radius = reach


func _point() -> Vector3:
	return Vector3.FORWARD.rotated(Vector3.DOWN, deg_to_rad(value())) * radius


func _value_under(from: Vector3, direction: Vector3) -> Variant:
	var hit: Variant = Plane.PLANE_XZ.intersects_ray(from, direction)
	if hit == null:
		return value()
	return roundf(rad_to_deg(atan2(absf(hit.x), -hit.z)))
