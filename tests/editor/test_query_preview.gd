@tool
extends "res://tests/editor/support/previewing.gd"
## The query tester, running in the editor.

const WEST := Vector3(-4, 0, 0)
const EAST := Vector3(4, 0, 0)
const HIDDEN := {context = &"Threat", prefer_occluded = true}


## Two spots, of which the one that is hidden from the threat survives.
func _add_hiding_places(more_tests := []):
	for at in [WEST, EAST]:
		place(Marker3D.new(), at).add_to_group(&"spots", true)
	var spots := part("GroupGenerator", {group = &"spots"})
	var tests := [part("LineOfSightTest", HIDDEN)] + more_tests
	add_tester(configure(APSEqsProfile.new(), {generator = spots, tests = tests}))


func _add_west_wall() -> StaticBody3D:
	return wall(Vector3(-2, 0, -5), Vector3(2, 3, 0.5))


func _until_winner(at):
	var winner := func():
		var result := tester.get_last_result()
		return result and (result.best_position == at if result.success else at == null)
	if not await until(winner):
		check(false, "expected %s to win: %s" % [at, caption()])


func _scripted(kind: String, head: String, method: String) -> Resource:
	var path := new_path("gd")
	var file := FileAccess.open(path, FileAccess.WRITE)
	file.store_string("%s\nextends APSEqs%s\n%s\n" % [head, kind, method])
	file.close()
	return part(kind, {script = load(path)})


func _click(at: Vector3):
	var view := EditorInterface.get_editor_viewport_3d()
	var on_screen: Vector2 = view.get_camera_3d().unproject_position(at)
	var editor_view := view.get_parent().get_parent()
	for is_down in [true, false]:
		var settings := {button_index = MOUSE_BUTTON_LEFT, pressed = is_down, position = on_screen}
		var event: InputEvent = configure(InputEventMouseButton.new(), settings)
		editor_view.get_child(1).gui_input.emit(event)
	await frames()


func test_it_follows_the_wall_the_threat_and_the_tester():
	_add_hiding_places()
	_add_west_wall()
	var level := await edit()
	await _until_winner(WEST)
	level.get_node("Wall").position.x = 2
	await _until_winner(EAST)
	level.get_node("Wall").get_child(0).position.x = -4
	await _until_winner(WEST)
	tester.position.x = 10
	await _until_winner(null)
	tester.position.x = 0
	await _until_winner(WEST)
	level.get_node("Threat").position.z = 10
	await until_caption("LineOfSight discarded 2")


func test_csg_and_a_grid_map_block_the_line():
	_add_hiding_places()
	var solid := {name = "Solid", use_collision = true, size = Vector3(2, 6, 1)}
	place(configure(CSGBox3D.new(), solid), Vector3(-2, 0, -5))
	var tiles := MeshLibrary.new()
	tiles.create_item(0)
	tiles.set_item_shapes(0, [configure(BoxShape3D.new(), {size = solid.size}), Transform3D()])
	place(configure(GridMap.new(), {name = "Grid", mesh_library = tiles}), Vector3(1, 0, -6))
	var level := await edit()
	await _until_winner(WEST)
	level.get_node("Solid").position.z = 20
	await _until_winner(null)
	level.get_node("Grid").set_cell_item(Vector3i.ZERO, 0)
	await _until_winner(EAST)


func test_cover_follows_a_bake_and_a_rebake():
	wall(Vector3(0, -1, 0), Vector3(30, 1, 30)).name = "Ground"
	_add_west_wall()
	place(NavigationRegion3D.new()).name = "Region"
	add_tester(preset("queries/find_cover"))
	var level := await edit()
	await until(func(): return "bake it" in "".join(tester._get_warnings()))
	for x in [-2, 3]:
		level.get_node("Wall").position.x = x
		level.get_node("Region").navigation_mesh = navmesh_of(level)
		var is_behind_it := func():
			var result := tester.get_last_result()
			return result.success and result.best_position.distance_to(Vector3(x, 0, -4)) < 2
		await until(is_behind_it)
	equal(tester._get_warnings(), PackedStringArray())
	level.get_node("Wall").position.y = 20
	await _until_winner(null)


func test_a_dark_volume_counts_and_no_ai_runs():
	_add_hiding_places()
	get_node("Tester").profile.tests = [part("LightTest")]
	volume(EAST, {radius = 2, override_light = true})
	guard()
	player()
	var level := await edit()
	var ai: APSPerception = level.find_child("APSPerception")
	var asks_first := ai.get_detection_progress()
	APS.register_target(level.get_node("Player"))
	await _until_winner(EAST)
	await ticks(45)
	equal([asks_first, ai.get_detection_progress()], [0.0, 0.0])


func test_a_candidate_is_selected_by_a_click_or_by_number():
	_add_hiding_places()
	_add_west_wall()
	await edit()
	EditorInterface.set_main_screen_editor("3D")
	await select(tester)
	await until_caption("Winner: score 1.00")
	await _click(EAST)
	equal(caption(), "Candidate 1: discarded by LineOfSight\nLineOfSight FAILED")
	equal(tester.selected_candidate, 1)
	equal(EditorInterface.get_selection().get_selected_nodes(), [tester] as Array[Node])
	check(not history().has_undo(), "a click is no edit")
	tester.selected_candidate = -1
	check(caption().begins_with("Winner"))
	tester.position = EAST + Vector3.LEFT * 0.2
	tester.profile.generator.radius_min = 0
	await _click(EAST)
	equal(tester.selected_candidate, -1, "under the arrow that moves it:")


func test_it_holds_still_and_leaves_the_scene_as_it_was():
	wall(Vector3(0, -1, 0), Vector3(30, 1, 30))
	place(configure(NavigationRegion3D.new(), {navigation_mesh = navmesh_of(self)}))
	var settings := {generator = part("NavmeshRandomGenerator"), keep_current_bonus = 0.1}
	add_tester(configure(APSEqsProfile.new(), settings))
	await edit()
	var path := (await reopen()).scene_file_path
	var saved := FileAccess.get_file_as_string(path)
	tester.selected_candidate = 3
	await until_caption("Candidate 3")
	var mesh: Mesh = tester.get_node("APSQuerySketch").mesh
	for run in 3:
		var last := tester.get_last_result()
		await until(func(): return tester.get_last_result() != last)
	equal(tester.get_node("APSQuerySketch").mesh, mesh, "drawn once:")
	var copy := tester.duplicate()
	equal(copy.get_child_count(true), 0, "a copy's children:")
	copy.free()
	check(not history().has_undo())
	await reopen()
	equal(FileAccess.get_file_as_string(path), saved)
	equal(tester.selected_candidate, -1)


func test_it_goes_on_after_another_tab_and_an_undone_deletion():
	_add_hiding_places()
	_add_west_wall()
	var first := (await edit()).scene_file_path
	await _until_winner(WEST)
	_add_hiding_places()
	_add_west_wall().position.x = 2
	await edit()
	await _until_winner(EAST)
	await open(first)
	var deleted := tester
	var level := edited()
	var manager := EditorInterface.get_editor_undo_redo()
	manager.create_action("Delete", UndoRedo.MERGE_DISABLE, level)
	manager.add_do_method(level, &"remove_child", deleted)
	manager.add_undo_method(level, &"add_child", deleted)
	manager.add_undo_reference(deleted)
	manager.commit_action()
	await ticks(10)
	level.get_node("Wall").position.x = 2
	history(level).undo()
	await _until_winner(EAST)
	tester.profile = null
	check(not tester.has_node("APSQuerySketch"))


func test_a_broken_profile_is_a_warning_until_it_is_mended():
	_add_hiding_places()
	_add_west_wall()
	await edit()
	tester.profile.tests[0].context = &"Thraet"
	await until_caption("Thraet")
	check("Thraet" in "".join(tester._get_warnings()))
	tester.profile.tests[0].context = &"Threat"
	await _until_winner(WEST)


func test_only_tool_scripts_are_called():
	var rejects := "func _score(_position, _context): return 0.0"
	_add_hiding_places()
	_add_west_wall()
	await edit()
	tester.profile.tests = [part("LineOfSightTest", HIDDEN), _scripted("CustomTest", "", rejects)]
	await _until_winner(WEST)
	equal(tester._get_warnings().size(), 1)
	check("@tool" in "".join(tester._get_warnings()))
	tester.profile.tests = [_scripted("CustomTest", "@tool", rejects)]
	await until_caption("Custom discarded 2")
	equal(tester._get_warnings(), PackedStringArray())
	tester.profile.tests = [_scripted("CustomTest", "@tool", rejects.replace("0.0", "null"))]
	await until(func(): return "must be a number" in "".join(tester._get_warnings()))
	tester.profile.generator = _scripted(
		"CustomGenerator", "", "func _generate(_center): return []"
	)
	await until_caption("not a tool script")
