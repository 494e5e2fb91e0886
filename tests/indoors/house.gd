extends "res://tests/queries/surveying.gd"
## A house of two floors, and the words for listening in it.
##
## The ground floor is 16 m square. A wall 2 m ahead of the origin has a doorway from 2 to 3.6 m to
## the right. Stairs along the left wall, behind the origin, lead up to the floor at `STOREY`.

const STOREY := 3.0
const DOORWAY := Vector3(2.8, 0, -2)
const STAIRHEAD := Vector3(-7, STOREY, 1)
## Straight ahead of the origin, behind the wall.
const NEXT_ROOM := Vector3(0, 0, -4)

## Each part of the house, as the point that it stands on and its size.
const PARTS := [
	[Vector3(0, -1, 0), Vector3(16, 1, 16)],
	[Vector3(-3, 0, -2), Vector3(10, 2.8, 0.2)],
	[Vector3(5.8, 0, -2), Vector3(4.4, 2.8, 0.2)],
	[Vector3(2.8, 2.2, -2), Vector3(1.6, 0.6, 0.2)],
	[Vector3(1, 2.8, 0), Vector3(14, 0.2, 16)],
	[Vector3(-7, 2.8, -3.5), Vector3(2, 0.2, 9)],
	[Vector3(-5.9, 0, 3.5), Vector3(0.2, 2.8, 5)],
	[Vector3(-5.9, STOREY, 4.5), Vector3(0.2, 2.8, 7)],
	[Vector3(0, 0, -8.1), Vector3(16.4, 6, 0.2)],
	[Vector3(0, 0, 8.1), Vector3(16.4, 6, 0.2)],
	[Vector3(-8.1, 0, 0), Vector3(0.2, 6, 16)],
	[Vector3(8.1, 0, 0), Vector3(0.2, 6, 16)],
]

var acoustics: APSAcoustics


## `material` is "boxes", "csg" or "grid".
func build_house(material := "boxes"):
	acoustics = APSAcoustics.new()
	add_child(acoustics, true)
	call("_build_of_" + material)
	var stairs := wall(Vector3(-7, STOREY / 2 - 0.2, 3.5), Vector3(2, 0.2, sqrt(34)))
	stairs.rotation.x = atan2(STOREY, 5)
	await ticks(3)


func bake_house(agent_radius := 0.5):
	if not has_node("Region"):
		place(NavigationRegion3D.new()).name = "Region"
	var mesh := NavigationMesh.new()
	mesh.agent_radius = agent_radius
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	var geometry := NavigationMeshSourceGeometryData3D.new()
	# Godot warns that parsing CSG at runtime is slow.
	Engine.print_error_messages = false
	NavigationServer3D.parse_source_geometry_data(mesh, geometry, self)
	Engine.print_error_messages = true
	NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)
	get_node("Region").navigation_mesh = mesh
	await settle()


## A shut door in the doorway.
func door(kind := "AnimatableBody3D") -> PhysicsBody3D:
	var made: PhysicsBody3D = ClassDB.instantiate(kind)
	made.name = "Door"
	if made is RigidBody3D:
		made.freeze = true
	add_box(made, Vector3(0, 1.1, 0), Vector3(1.6, 2.2, 0.08))
	return place(made, DOORWAY)


## What the AI makes of a preset's sound from this source, or null if it hears nothing.
func hear(ai: APSPerception, source: Node3D, sound := "sprint") -> APSHeardSound:
	await ticks(3)
	APS.emit_sound(source, preset("sounds/" + sound))
	await seconds(0.45)
	var heard := ai.get_last_sound()
	return heard if heard and heard.age < 0.45 else null


func loudness(ai: APSPerception, source: Node3D, sound := "sprint") -> float:
	var heard := await hear(ai, source, sound)
	return heard.loudness if heard else 0.0


func check_heard_from(heard: APSHeardSound, expected: Vector3, metres: float, what := ""):
	if check(heard != null, "%s nothing was heard" % what):
		near(heard.heard_from * Vector3(1, 0, 1), expected * Vector3(1, 0, 1), metres, what)


func sprint_with(metres_left: float) -> float:
	return 1.8 * (1 - pow(1 - metres_left / 16, 2))


func _build_of_boxes():
	for part in PARTS:
		wall(part[0], part[1])


func _build_of_csg():
	var whole: CSGCombiner3D = configure(CSGCombiner3D.new(), {use_collision = true})
	for part in PARTS:
		place(configure(CSGBox3D.new(), {size = part[1]}), _middle_of(part), whole)
	place(whole)


func _build_of_grid():
	var grid: GridMap = configure(GridMap.new(), {cell_size = Vector3.ONE})
	grid.mesh_library = MeshLibrary.new()
	for index in PARTS.size():
		var cell := Vector3i(index, 0, 0)
		var offset := Transform3D(Basis(), _middle_of(PARTS[index]) - grid.map_to_local(cell))
		var shape: Shape3D = configure(BoxShape3D.new(), {size = PARTS[index][1]})
		grid.mesh_library.create_item(index)
		grid.mesh_library.set_item_shapes(index, [shape, offset])
		grid.set_cell_item(cell, index)
	place(grid)


func _middle_of(part: Array) -> Vector3:
	return part[0] + Vector3.UP * part[1].y / 2
