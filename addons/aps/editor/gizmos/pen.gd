@tool
extends RefCounted
## Draws into one gizmo: boldly while its node is in focus, and faintly otherwise.

const ARC_STEPS: int = 64
const FAINT: float = 0.35
## The opacity of a line in focus where it is behind other geometry.
const THROUGH_WALLS: float = 0.3

var is_in_focus: bool
## The transform from the given points' space to world space. It starts as the node's transform.
var frame: Transform3D

var _gizmo: EditorNode3DGizmo
var _materials: Dictionary[Array, StandardMaterial3D]


func _init(
	gizmo: EditorNode3DGizmo, has_focus: bool, materials: Dictionary[Array, StandardMaterial3D]
) -> void:
	_gizmo = gizmo
	_materials = materials
	is_in_focus = has_focus
	frame = gizmo.get_node_3d().global_transform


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
func stand_at(node: Node3D) -> void:
	var back: Vector3 = node.global_basis.z
	var above_floor: Vector3 = node.global_position + Vector3.UP * 0.02
	frame = Transform3D(Basis(Vector3.UP, atan2(back.x, back.z)), above_floor)


## Draws a line between each pair of points.
func lines(points: PackedVector3Array, color: Color) -> void:
	_add(Mesh.PRIMITIVE_LINES, points, color, false)
	if is_in_focus:
		_add(Mesh.PRIMITIVE_LINES, points, Color(color, color.a * THROUGH_WALLS), true)


## Like lines(), but a click on a line selects the node.
func clickable_lines(points: PackedVector3Array, color: Color) -> void:
	lines(points, color)
	_gizmo.add_collision_segments(_into_node() * points)


func triangles(points: PackedVector3Array, color: Color) -> void:
	_add(Mesh.PRIMITIVE_TRIANGLES, points, color, false)


## Draws a ball. While the node is in focus, the ball shows through the body around it.
func ball(center: Vector3, radius: float, color: Color) -> void:
	var mesh: SphereMesh = SphereMesh.new()
	mesh.radial_segments = 12
	mesh.rings = 6
	var place: Transform3D = Transform3D(Basis.from_scale(Vector3.ONE * 2.0 * radius), center)
	_gizmo.add_mesh(mesh, _material(color, is_in_focus), _into_node() * place)


## Draws an icon at the size that it has in the editor's docks.
func icon(center: Vector3, texture: Texture2D) -> void:
	var material: StandardMaterial3D = _material(Color.WHITE, true, texture)
	_gizmo.add_mesh(_mesh(Mesh.PRIMITIVE_POINTS, [center]), material, _into_node())


func _add(kind: Mesh.PrimitiveType, points: PackedVector3Array, color: Color, on_top: bool) -> void:
	if not points.is_empty():
		_gizmo.add_mesh(_mesh(kind, points), _material(color, on_top), _into_node())


func _mesh(kind: Mesh.PrimitiveType, points: PackedVector3Array) -> ArrayMesh:
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = points
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(kind, arrays)
	return mesh


func _into_node() -> Transform3D:
	return _gizmo.get_node_3d().global_transform.affine_inverse() * frame


## The editor's gizmo materials turn grey inside an instanced scene, and most guards are instanced.
func _material(color: Color, on_top: bool, texture: Texture2D = null) -> StandardMaterial3D:
	color.a *= 1.0 if is_in_focus else FAINT
	var key: Array = [color, on_top, texture]
	if key not in _materials:
		var material: StandardMaterial3D = StandardMaterial3D.new()
		material.albedo_color = color
		material.no_depth_test = on_top
		material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		material.cull_mode = BaseMaterial3D.CULL_DISABLED
		material.disable_fog = true
		if texture != null:
			material.albedo_texture = texture
			material.use_point_size = true
			material.point_size = texture.get_width()
		_materials[key] = material
	return _materials[key]
