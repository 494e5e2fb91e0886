extends "res://tests/indoors/house.gd"
## Sound in rooms that a navmesh describes badly: tiles, slanted doorways, and doors that swing.


func test_sound_takes_a_doorway_in_a_gridmap_whose_navmesh_touches_its_walls():
	add_child(APSAcoustics.new())
	var grid: GridMap = configure(GridMap.new(), {bake_navigation = true, cell_center_y = false})
	grid.mesh_library = MeshLibrary.new()
	[0, 1].map(grid.mesh_library.create_item)
	grid.mesh_library.set_item_navigation_mesh(0, square(1))
	var block: Shape3D = configure(BoxShape3D.new(), {size = Vector3(2, 6, 2)})
	grid.mesh_library.set_item_shapes(1, [block, Transform3D()])
	for cell in cells_out_to(4):
		grid.set_cell_item(cell, int(cell.z == 0 and cell.x != 1))
	place(grid)
	await settle()
	var ai := guard({}, Vector3(1, 0, 3))
	var thief := player(Vector3.ZERO)
	for step in 8:
		thief.position = Vector3(step - 2, 0, -1)
		var heard := await loudness(ai, thief)
		check(heard > 1.05, "%s at %s" % [heard, thief.position])


func test_sound_takes_a_slanted_doorway_that_is_too_narrow_for_the_navmesh():
	for case in [[60, 0.2], [30, 0.4], [17, 1.0]]:
		add_child(APSAcoustics.new())
		var turn := Basis(Vector3.UP, deg_to_rad(case[0]))
		wall(Vector3.DOWN, Vector3(12, 1, 12)).basis = turn
		for part in [[-2.225, 7.55], [4.225, 3.55]]:
			wall(turn * Vector3(part[0], 0, 0), Vector3(part[1], 3, case[1])).basis = turn
		await bake_house(0.25)
		var ai := guard({}, turn * Vector3(0, 0, 2))
		var heard := await loudness(ai, player(turn * Vector3(0, 0, -2)))
		check(heard > 1.2, "%s at %s" % [heard, case])
		await clear_level()


func test_a_door_that_swings_open_never_gets_quieter():
	await build_house()
	await bake_house()
	var leaf: AnimatableBody3D = place(AnimatableBody3D.new(), DOORWAY + Vector3.LEFT * 0.8)
	add_box(leaf, Vector3(0.8, 1.1, 0), Vector3(1.6, 2.2, 0.08))
	var ai := guard()
	var thief := player(Vector3(-1, 0, -2.8))
	var last := 0.0
	for degrees in range(0, 91, 10):
		leaf.rotation_degrees.y = degrees
		var heard := await loudness(ai, thief)
		check(heard > last - 0.05, "%s at %d degrees, after %s" % [heard, degrees, last])
		last = heard
	check(last > 0.8, str(last))


func test_a_loose_door_muffles_a_sound_that_is_made_right_behind_it():
	await build_house()
	await bake_house()
	door("RigidBody3D").freeze = false
	var ai := guard({}, DOORWAY + Vector3.BACK * 2)
	await ticks(3)
	APS.emit_sound_at_location(DOORWAY + Vector3(0, 1, -0.7), preset("sounds/sprint"))
	await seconds(0.4)
	near(ai.get_last_sound().loudness, sprint_with((16 - 0.7) * 0.55 - 2.1), 0.05)


func test_the_range_of_hearing_is_in_a_straight_line_so_a_doorway_silences_nothing():
	await build_house()
	await bake_house()
	var profile := APSProfile.new()
	profile.hearing = configure(APSHearingSense.new(), {max_range = 5.5})
	var ai := guard()
	ai.profile = profile
	check(await loudness(ai, player(NEXT_ROOM)) > 1.2)
