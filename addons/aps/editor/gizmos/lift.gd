@tool
extends RefCounted
## Gizmos are written once, in 3D and in metres. This lifts a 2D node's values onto the XZ plane,
## which is the ground, and leaves a 3D node's as they are.

const VIEW_ISOMETRIC: int = 2
const USUAL_RATIO: float = 0.5

## The addon keeps the value that the editor started with.
static var pixels_per_metre: float = APS.get_pixels_per_metre()


## How much the screen shortens the ground from top to bottom: 1 unless the view is isometric.
static func squash() -> float:
	if ProjectSettings.get_setting("aps/2d/view", 0) != VIEW_ISOMETRIC:
		return 1.0
	var ratio: float = ProjectSettings.get_setting("aps/2d/isometric_ratio", USUAL_RATIO)
	return ratio if ratio > 0.0 else USUAL_RATIO


## How many metres one of the node's own units is.
static func unit(node: Node) -> float:
	return 1.0 / pixels_per_metre if node is Node2D else 1.0


## A direction or a size, with no change of scale.
static func vector(value: Variant) -> Vector3:
	return Vector3(value.x, 0.0, value.y) if value is Vector2 else value


static func position(value: Variant) -> Vector3:
	return vector(_on_ground(value)) / pixels_per_metre if value is Vector2 else value


## A transform for what lies on the ground. It keeps its scale, and its +X points the same way on
## the screen.
static func transform(value: Variant) -> Transform3D:
	if value is Transform3D:
		return value
	var turned: Transform2D = value.rotated(value.x.angle_to(_on_ground(value.x)))
	return Transform3D(vector(turned.x), Vector3.UP, vector(turned.y), position(value.origin))


## A transform for what is measured on the screen, and so keeps its shape in an isometric view.
static func unsquashed(value: Variant) -> Transform3D:
	if value is Transform3D:
		return value
	var x: Vector3 = vector(_on_ground(value.x))
	return Transform3D(x, Vector3.UP, vector(_on_ground(value.y)), position(value.origin))


## A transform whose -Z is the way that a node faces, which in 2D is its +X.
static func facing(value: Variant) -> Transform3D:
	return transform(value).rotated_local(Vector3.UP, -PI / 2.0 if value is Transform2D else 0.0)


static func _on_ground(offset: Vector2) -> Vector2:
	return Vector2(offset.x, offset.y / squash())
