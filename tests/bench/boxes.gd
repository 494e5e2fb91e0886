extends RefCounted
## The boxes that the benchmarks' levels are made of.


## A box that stands on `foot`.
static func add(level: Node, foot: Vector3, size: Vector3, yaw := 0.0) -> StaticBody3D:
	var collider := CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	collider.shape.size = size
	var box := StaticBody3D.new()
	box.position = foot + Vector3.UP * size.y / 2.0
	box.rotation.y = yaw
	box.add_child(collider)
	level.add_child(box)
	return box


## The size of a piece of clutter.
static func any_size(random: RandomNumberGenerator) -> Vector3:
	return Vector3(random.randf_range(0.5, 4), random.randf_range(1, 3), random.randf_range(0.5, 2))


## A navmesh with Godot's defaults. It leaves out the ground inside `hole`, if that is given.
static func bake(level: Node3D, hole := PackedVector3Array()) -> NavigationMesh:
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	mesh.geometry_collision_mask = 1
	var geometry := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(mesh, geometry, level)
	if not hole.is_empty():
		geometry.add_projected_obstruction(hole, -1.0, 5.0, true)
	NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)
	return mesh
