@tool
extends RefCounted
## The base of what a gizmo draws with: boldly while its node is in focus, and faintly otherwise.

const Lift := preload("lift.gd")

const ARC_STEPS: int = 64
const FAINT: float = 0.35

var is_in_focus: bool
## The transform from the given points' space to world space. It starts as the node's transform.
var frame: Transform3D


## The lines of a horizontal arc, `half_angle_deg` to each side of -Z.
static func arc(radius: float, half_angle_deg: float = 180.0) -> PackedVector3Array:
	var points: PackedVector3Array = []
	for step: int in ARC_STEPS + 1:
		var angle: float = deg_to_rad(half_angle_deg) * (2.0 * step / ARC_STEPS - 1.0)
		points.append(Vector3.FORWARD.rotated(Vector3.UP, angle) * radius)
	return joined(points)


## The lines of three circles around the origin.
static func sphere(radius: float) -> PackedVector3Array:
	var circle: PackedVector3Array = arc(radius)
	var circles: PackedVector3Array = circle.duplicate()
	for axis: Vector3 in [Vector3.RIGHT, Vector3.BACK]:
		circles.append_array(Transform3D(Basis(axis, PI / 2.0)) * circle)
	return circles


static func arrow(from: Vector3, to: Vector3) -> PackedVector3Array:
	var back: Vector3 = (from - to) * 0.25
	var side: Vector3 = back.cross(Vector3.UP if back.x or back.z else Vector3.RIGHT) * 0.6
	return [from, to, to, to + back + side, to, to + back - side]


## The lines that join the points in order.
static func joined(points: PackedVector3Array) -> PackedVector3Array:
	var ends: PackedVector3Array = []
	for index: int in range(1, points.size()):
		ends.append_array([points[index - 1], points[index]])
	return ends


## Draws from just above the node, facing its way. APS ignores the tilt and scale of a spot.
func stand_at(node: Node) -> void:
	var own: Transform3D = Lift.facing(node.global_transform)
	var back: Vector3 = own.basis.z
	var above_floor: Vector3 = own.origin + Vector3.UP * 0.02
	frame = Transform3D(Basis(Vector3.UP, atan2(back.x, back.z)), above_floor)


## Draws a line between each pair of points.
func lines(_points: PackedVector3Array, _color: Color) -> void:
	pass


## Like lines(), but in the 3D view a click on a line selects the node.
func clickable_lines(points: PackedVector3Array, color: Color) -> void:
	lines(points, color)


func triangles(_points: PackedVector3Array, _color: Color) -> void:
	pass


func ball(_center: Vector3, _radius: float, _color: Color) -> void:
	pass


## Draws an icon at the size that it has in the editor's docks.
func icon(_center: Vector3, _texture: Texture2D) -> void:
	pass
