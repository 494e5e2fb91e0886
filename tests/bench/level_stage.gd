extends Node3D
## The ground of the whole-level benchmark: 80 m square, with 160 seeded walls and crates.

## `MESH` has the floor and the boxes as one triangle mesh. `HILLS` has a height map for a floor.
enum Ground { BOXES, MESH, HILLS }

const Boxes := preload("res://tests/bench/boxes.gd")

const SIDE := 80

var _ground: Ground


func _init(ground: Ground) -> void:
	_ground = ground
	var boxes := scatter_boxes()
	if ground == Ground.HILLS:
		_add_solid(_height_map())
	else:
		boxes[Transform3D(Basis(), Vector3.DOWN / 2.0)] = Vector3(SIDE, 1, SIDE)
	var faces := PackedVector3Array()
	for pose in boxes:
		var box := BoxMesh.new()
		box.size = boxes[pose]
		faces.append_array(pose * box.get_faces())
		if ground != Ground.MESH:
			var shape := BoxShape3D.new()
			shape.size = box.size
			_add_solid(shape, pose.translated(Vector3.UP * 0.8 * _height_at(pose.origin)))
	if ground == Ground.MESH:
		var mesh := ConcavePolygonShape3D.new()
		mesh.set_faces(faces)
		_add_solid(mesh)
	var camera := Camera3D.new()
	camera.transform = Transform3D(Basis(Vector3.LEFT, PI / 2.0), Vector3.UP * 90.0)
	add_child(camera)


## The size of each box, by the pose of its middle.
static func scatter_boxes() -> Dictionary[Transform3D, Vector3]:
	var random := RandomNumberGenerator.new()
	random.seed = 20270102
	var boxes: Dictionary[Transform3D, Vector3] = {}
	for index in 160:
		var size := Vector3(
			random.randf_range(0.8, 6), random.randf_range(1, 3), random.randf_range(0.4, 1.5)
		)
		var at := Vector3(random.randf_range(-38, 38), size.y / 2.0, random.randf_range(-38, 38))
		boxes[Transform3D(Basis(Vector3.UP, random.randi_range(0, 3) * PI / 4.0), at)] = size
	return boxes


func bake() -> void:
	var region := NavigationRegion3D.new()
	region.navigation_mesh = Boxes.bake(self)
	add_child(region)


func add_actor() -> Node3D:
	var collider := CollisionShape3D.new()
	collider.shape = CapsuleShape3D.new()
	collider.shape.radius = 0.3
	collider.shape.height = 1.8
	collider.position.y = 0.9
	var actor := CharacterBody3D.new()
	actor.add_child(collider)
	add_child(actor)
	return actor


## Puts an actor on a circle, facing along it.
func place(actor: Node3D, middle: Vector2, radius: float, angle: float) -> void:
	var at := Vector3(middle.x, 0, middle.y) + Vector3(radius, 0, 0).rotated(Vector3.UP, angle)
	actor.transform = Transform3D(Basis(Vector3.UP, angle), at + Vector3.UP * _height_at(at))


func cast_rays(count: int) -> void:
	var query := PhysicsRayQueryParameters3D.new()
	var space := get_world_3d().direct_space_state
	for index in count:
		query.from = Vector3(index % 40 - 20, 1.6, index / 50.0 - 20)
		query.to = query.from + Vector3(20, -0.5, 0).rotated(Vector3.UP, index)
		space.intersect_ray(query)


func _height_at(point: Vector3) -> float:
	return 0.8 * sin(point.x * 0.25) * cos(point.z * 0.2) if _ground == Ground.HILLS else 0.0


func _height_map() -> HeightMapShape3D:
	var heights := PackedFloat32Array()
	for z in range(-SIDE / 2, SIDE / 2 + 1):
		for x in range(-SIDE / 2, SIDE / 2 + 1):
			heights.append(_height_at(Vector3(x, 0, z)))
	var shape := HeightMapShape3D.new()
	shape.map_width = SIDE + 1
	shape.map_depth = SIDE + 1
	shape.map_data = heights
	return shape


func _add_solid(shape: Shape3D, pose := Transform3D()) -> void:
	var collider := CollisionShape3D.new()
	collider.shape = shape
	var body := StaticBody3D.new()
	body.transform = pose
	body.add_child(collider)
	add_child(body)
