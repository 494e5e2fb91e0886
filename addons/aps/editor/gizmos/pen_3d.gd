@tool
extends "pen.gd"
## Draws into one gizmo of the 3D view.

## The opacity of a line in focus where it is behind other geometry.
const THROUGH_WALLS: float = 0.3

var _gizmo: EditorNode3DGizmo
var _materials: Dictionary[Array, StandardMaterial3D]


func _init(
	gizmo: EditorNode3DGizmo, has_focus: bool, materials: Dictionary[Array, StandardMaterial3D]
) -> void:
	_gizmo = gizmo
	_materials = materials
	is_in_focus = has_focus
	frame = gizmo.get_node_3d().global_transform


func lines(points: PackedVector3Array, color: Color) -> void:
	_add(Mesh.PRIMITIVE_LINES, points, color, false)
	if is_in_focus:
		_add(Mesh.PRIMITIVE_LINES, points, Color(color, color.a * THROUGH_WALLS), true)


func clickable_lines(points: PackedVector3Array, color: Color) -> void:
	lines(points, color)
	_gizmo.add_collision_segments(_into_node() * points)


func triangles(points: PackedVector3Array, color: Color) -> void:
	_add(Mesh.PRIMITIVE_TRIANGLES, points, color, false)


## While the node is in focus, the ball shows through the body around it.
func ball(center: Vector3, radius: float, color: Color) -> void:
	var mesh: SphereMesh = SphereMesh.new()
	mesh.radial_segments = 12
	mesh.rings = 6
	var place: Transform3D = Transform3D(Basis.from_scale(Vector3.ONE * 2.0 * radius), center)
	_gizmo.add_mesh(mesh, _material(color, is_in_focus), _into_node() * place)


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
