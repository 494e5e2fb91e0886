@tool
extends RefCounted
## Gizmos are written once, in 3D and in metres. This lifts a 2D node's values onto the XZ plane,
## and leaves a 3D node's as they are.

## The addon keeps the value that the editor started with.
static var pixels_per_metre: float = APS.get_pixels_per_metre()


## How many metres one of the node's own units is.
static func unit(node: Node) -> float:
	return 1.0 / pixels_per_metre if node is Node2D else 1.0


## A direction or a size, with no change of scale.
static func vector(value: Variant) -> Vector3:
	return Vector3(value.x, 0.0, value.y) if value is Vector2 else value


static func position(value: Variant) -> Vector3:
	return vector(value) / (pixels_per_metre if value is Vector2 else 1.0)


static func transform(value: Variant) -> Transform3D:
	if value is Transform3D:
		return value
	return Transform3D(vector(value.x), Vector3.UP, vector(value.y), position(value.origin))


## A transform whose -Z is the way that a node faces, which in 2D is its +X.
static func facing(value: Variant) -> Transform3D:
	return transform(value).rotated_local(Vector3.UP, -PI / 2.0 if value is Transform2D else 0.0)
