extends "res://tests/2d/plane.gd"
## Recording a level from a script, and asking the recording.

const Level := preload("res://tests/coverage/recording.gd")

const AHEAD := Vector3(0, 0, -6)
const GOLDEN := "res://tests/memory/golden/coverage_1.res"


func _record(coverage: Node, time := 16.0):
	check(coverage.record(time) and coverage.is_recording(), "it starts")
	await coverage.recording_finished
	await ticks(1)


func _check_answers(coverage: APSCoverage, offset := Vector3.ZERO):
	near(coverage.data.get_duration(), 16.0)
	near(coverage.get_watched_share(AHEAD + offset), 0.25, 0.02)
	equal(coverage.get_watched_share(Level.FROM * Vector3(1, 1, 0) + offset), 0.0)
	var route := coverage.find_unseen_route(Level.FROM + offset, Level.TO + offset, 2)
	near(route.points[0], Level.FROM + offset)
	near(route.points[-1], Level.TO + offset)
	check(route.get_position_at(4).x < offset.x, "it lets the guard turn first")
	equal([route.times[0], route.times.size()], [0.0, route.points.size()])


func test_it_records_from_the_first_tick_and_a_player_casts_no_shadow():
	var coverage := Level.build(self)
	body(Vector3(0, 0, -2))
	await _record(coverage)
	check(not coverage.is_recording())
	_check_answers(coverage)
	equal(coverage.find_unseen_route(Level.FROM, Level.TO, 0.2), null, "too slow:")
	coverage.step_sound = preset("sounds/sprint")
	equal(coverage.find_unseen_route(Level.FROM, Level.TO, 2), null, "too loud:")


func test_it_says_why_there_is_no_route_and_leaves_out_the_inside_of_a_box():
	wall(Vector3(-6, 0, -6), Vector3(4, 4, 4))
	var coverage := Level.build(self, false)
	await _record(coverage)
	var is_inside := func(at): return at.distance_to(Vector3(-6, 0, -6)) < 1.5
	check(not Array(coverage.get_cell_positions()).any(is_inside))
	check("gets as far as" in coverage._get_verdict()[1])
	coverage.speed = 0.1
	check("raise Duration" in coverage._get_verdict()[1])
	coverage.goal.position = Vector3(-6, 4, -6)
	check("No walk on the navmesh" in coverage._get_verdict()[1])


func test_a_route_among_tiles_keeps_off_their_corners():
	var doors := {1: ".........#....", 6: "....#........."}
	tile_map(range(8).map(func(y): return doors.get(y, "....#....#....")))
	var coverage: APSCoverage2D = place(APSCoverage2D.new(), Vector2.ZERO)
	await ticks(5)
	await _record(coverage, 20)
	await physics_open()
	var query := PhysicsShapeQueryParameters2D.new()
	query.shape = configure(CircleShape2D.new(), {radius = 0.15 * M})
	for y in 8:
		var route := coverage.find_unseen_route(cell(0, y), cell(13, 7 - y * 0.7), 2 * M)
		for step in 400:
			query.transform.origin = route.get_position_at(step / 20.0)
			var hits := coverage.get_world_2d().direct_space_state.intersect_shape(query)
			if not check(hits.is_empty(), "it grazes a wall at %s" % query.transform.origin):
				break


func test_a_route_goes_through_a_closed_door_that_the_navmesh_runs_under():
	for x in [-5.9, 5.9]:
		wall(Vector3(x, 0, -4), Vector3(10, 3, 0.3))
	var coverage := Level.build(self, false)
	wall(Vector3(0, 0, -4), Vector3(1.8, 3, 0.1))
	get_node("Guard").free()
	await _record(coverage)
	check(coverage.find_unseen_route(Level.FROM, Vector3(0, 0, -8), 2) != null)


func test_each_setting_changes_what_is_recorded_or_drawn():
	wall(Vector3(0, 0, -5), Vector3(3, 1.3, 0.3))
	var coverage := Level.build(self, false)
	var shares := func(): return [1, 2].map(func(it): return coverage.get_watched_share(AHEAD, it))
	await _record(coverage, 1)
	var cells := coverage.get_cell_positions().size()
	equal(shares.call(), [1.0, 0.0])
	configure(coverage, {standing_height = 1.0, crouched_height = 1.8, max_range = 8})
	await _record(coverage, 1)
	equal(shares.call(), [0.0, 1.0])
	check(coverage.get_cell_positions().size() < 0.7 * cells, "a shorter range has fewer cells")
	for is_drawn in [true, false]:
		coverage.debug_draw = is_drawn
		await ticks(2)
		equal(coverage.has_node("APSCoverageFloor"), is_drawn)
	coverage.navigation_layers = 2
	await one_error(["navigation_layers"], _record.bind(coverage, 1))
	var empty_map := NavigationServer3D.map_create()
	configure(coverage, {navigation_layers = 1, navigation_map = empty_map})
	await one_error(["no navmesh here"], _record.bind(coverage, 1))
	NavigationServer3D.free_rid(empty_map)


func test_only_hostile_ais_that_are_in_play_count():
	var coverage := Level.build(self, false)
	for case in [[&"guards", true, 0.0], [&"thieves", false, 0.0], [&"thieves", true, 1.0]]:
		coverage.team = case[0]
		get_node("Guard/APSPerception").enabled = case[1]
		await _record(coverage, 1)
		equal(coverage.get_watched_share(AHEAD), case[2], str(case))


func test_a_saved_recording_and_the_golden_one_answer_with_no_level():
	var coverage := Level.build(self)
	await _record(coverage)
	var folder := DirAccess.create_temp("coverage")
	var paths := ["a.res", "a.tres"].map(folder.get_current_dir().path_join)
	for path in paths:
		equal(ResourceSaver.save(coverage.data, path), OK)
	await clear_level()
	for path in paths + [GOLDEN]:
		var data := ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
		_check_answers(place(configure(APSCoverage.new(), {data = data.duplicate()})))


func test_it_follows_the_origin_during_a_recording_and_after():
	var coverage := Level.build(self)
	coverage.record(16)
	for time in [2, 15]:
		await seconds(time)
		position.x += 300
		APS.shift_origin(Vector3(300, 0, 0))
	_check_answers(coverage, position)


func test_time_is_game_time_and_a_cancelled_recording_leaves_the_last():
	var coverage := Level.build(self, false)
	await _record(coverage, 1)
	var first := coverage.data
	var endings := []
	coverage.recording_finished.connect(endings.append.bind(true))
	coverage.record(2)
	await seconds(1)
	get_tree().paused = true
	await seconds(2)
	get_tree().paused = false
	near(coverage.get_progress(), 0.5, 0.1)
	coverage.cancel()
	await seconds(2)
	equal([endings, coverage.data, coverage.is_recording()], [[], first, false])
	APS.manual_time = true
	coverage.record(2)
	coverage.recording_finished.connect(coverage.queue_free)
	await advance(2.1)
	equal(endings, [true])


func test_mistakes_get_one_error_and_lose_nothing():
	var bare: APSCoverage = place(APSCoverage.new())
	await one_error(["no recording"], func(): bare.get_watched_share(AHEAD))
	await one_error(["APSCoverage.record", "no navmesh"], _record.bind(bare))
	var coverage := Level.build(self, false)
	await _record(coverage, 1)
	var first := coverage.data
	await one_error(["at most 600"], func(): check(not coverage.record(601)))
	coverage.cell_size = 0.05
	await one_error(["cell_size", "12000000"], func(): check(not coverage.record(600)))
	await one_error(["prone"], func(): coverage.get_watched_share(AHEAD, APS.STANCE_PRONE))
	await one_error(["speed"], func(): coverage.find_unseen_route(AHEAD, AHEAD, 0))
	await one_error(["goal", "navmesh"], func(): coverage.find_unseen_route(AHEAD, AHEAD * 9, 1))
	equal([coverage.data, coverage.is_recording()], [first, false])
	var flat: APSCoverage2D = place(configure(APSCoverage2D.new(), {data = first}), Vector2.ZERO)
	await one_error(["APSCoverage2D", "3D level"], func(): flat.get_cell_positions())
	first.bytes = first.bytes.slice(0, 99)
	await one_error(["damaged"], func(): coverage.get_image())


func test_in_2d_on_a_navmesh_tiles_or_a_grid_with_lamps_and_low_cover():
	var rows := range(9).map(func(y): return "......#......" if y in [3, 4, 5] else ".".repeat(13))
	for build in ["walls", "tiles", "grid"]:
		if build == "walls":
			wall_2d(cell(6, 4), Vector2(M, 3 * M))
			bake_2d()
		elif build == "tiles":
			tile_map(rows)
		else:
			grid_of(rows)
		wall_2d(cell(3, 6), Vector2(4, 2 * M)).add_to_group(&"aps_low_cover")
		guard_2d({}, cell(1, 4))
		APS.ambient_light = 0
		lamp_2d(cell(5, 6), 4 * M, {energy = 2})
		var coverage: APSCoverage2D = place(APSCoverage2D.new(), Vector2.ZERO)
		await ticks(5)
		await _record(coverage, 12)
		var places := [cell(5, 4), cell(7, 4), cell(5, 1), cell(3.7, 6.2)]
		equal(places.map(coverage.get_watched_share), [1.0, 0.0, 0.0, 1.0], build)
		equal(coverage.get_watched_share(places[3], APS.STANCE_CROUCHED), 0.0, build)
		var route := coverage.find_unseen_route(cell(0, 8), cell(8, 4), 3 * M)
		check(route != null and route.get_position_at(99).is_equal_approx(cell(8, 4)), build)
		var wall_area := Rect2(cell(5.5, 2.5), Vector2(M, 3 * M))
		var hugs := func(at): return wall_area.grow_individual(9, -1, 9, -1).has_point(at)
		check(not Array(coverage.get_cell_positions()).any(hugs), "a body fits in each cell")
		equal(coverage.find_unseen_route(cell(0, 8), cell(5, 6), M), null, build)
		await clear_level()
