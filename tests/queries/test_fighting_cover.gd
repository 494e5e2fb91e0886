extends "res://tests/queries/fighting.gd"
## Cover to fire from: its wall, its peek position, and that real eyes agree.


func _answer(kind: String, from: Vector3, threat := THREAT) -> APSEqsResult:
	var query := soldier(from, preset("queries/" + kind), threat)
	var result := await run(query)
	await ticks(1)
	query.get_parent().free()
	await ticks(1)
	return result


func test_low_cover_is_fired_over_and_high_cover_round():
	for height in [1.2, 3.0]:
		wall(Vector3(0, 0, -2), Vector3(6, height, 0.5))
		await navigate()
		var result := await _answer("fighting_cover", Vector3(0.5, 0, 2))
		var step := gap(result.best_position, result.peek_position)
		equal(result.is_high_cover, height > 2)
		near(result.cover_normal, Vector3.BACK, 0.01)
		check(step > 0.5 and step < 1.6 if height > 2 else step == 0, "a step of %s m" % step)
		equal(await sees(THREAT, result.best_position, 1.8 if height > 2 else 1.1), false)
		equal(await sees(result.peek_position, THREAT), true)
		await clear_level()


func test_generated_cover_knows_a_corner_with_no_peek_test():
	wall(Vector3(0, 0, -2), Vector3(8, 3, 0.5))
	await navigate()
	var corner := await _answer("find_cover", Vector3(3.5, 0, 0))
	near(corner.peek_position.x, 4.5, 0.15)
	var middle := await _answer("find_cover", Vector3(0, 0, 0))
	equal([middle.peek_position, middle.is_high_cover], [middle.best_position, true])
	equal((await _answer("flee", Vector3.ZERO)).cover_normal, Vector3.ZERO)


func test_a_soldier_that_asks_while_crouched_still_finds_low_cover():
	wall(Vector3(0, 0, -2), Vector3(6, 1.2, 0.5))
	await navigate()
	var query := soldier(Vector3(0, 0, -1), preset("queries/fighting_cover"))
	configure(query.get_parent().get_child(0), {position = Vector3.UP / 2}).shape.height = 1.0
	await seconds(0.5)
	var result := await run(query)
	check(result.success and result.peek_position == result.best_position, result.message)


func test_authored_cover_needs_no_navmesh_and_no_step_goes_through_a_wall():
	ground()
	wall(Vector3(0, 0, -2), Vector3(1.6, 3, 0.5))
	wall(Vector3(-0.6, 0, -1), Vector3(0.1, 3, 2))
	place(APSCoverPoint.new(), Vector3(0, 0, -1.2))
	var asked := question(
		generator("CoverPoints", {radius_min = 0}), [criterion("Peek", {context = &"Threat"})]
	)
	var result := await run(soldier(Vector3.ZERO, asked))
	check(result.success and result.peek_position.x > 0.8, str(result.peek_position))


func test_it_uses_only_where_the_threat_was_last_perceived():
	wall(Vector3(0, 0, -2), Vector3(4, 1.2, 0.5))
	await navigate()
	var enemy := figure(THREAT)
	var query := soldier(Vector3(0, 0, 2), preset("queries/fighting_cover"), null)
	await until_state(query.get_parent().get_child(1), enemy, APS.STATE_TRACKED)
	var before := await run(query)
	enemy.position = Vector3(0, 0, 15)
	await seconds(0.5)
	equal((await run(query)).best_position, before.best_position)


func test_every_answer_agrees_with_the_eyes_and_few_are_missed_in_seeded_arenas_and_houses():
	var tally := {possible = 0, found = 0}
	for level in 8:
		random.seed = level
		if level % 2:
			_house()
		else:
			_arena(4 + level * 6)
		await navigate()
		for trial in 8:
			var start := _open_spot()
			var threat := _open_spot()
			var result := await _answer("fighting_cover", start, threat)
			await physics_open()
			if _grid_has_answer(start, threat):
				tally.possible += 1
				tally.found += int(result.success)
			if result.success:
				var what := "level %d, from %s at %s:" % [level, threat, result.best_position]
				var height := 1.8 if result.is_high_cover else 1.1
				equal(await sees(threat, result.best_position, height), false, what)
				equal(await sees(result.peek_position, threat), true, what)
		await clear_level()
	check(tally.possible >= 50 and tally.found >= 0.95 * tally.possible, str(tally))


func _arena(count: int):
	for index in count:
		var at := Vector3(random.randf_range(-17, 17), 0, random.randf_range(-17, 17))
		var size := Vector3(random.randf_range(0.8, 5), random.randf_range(0.9, 3), 0.5)
		var solid := wall(at, size)
		solid.rotation.y = random.randf() * TAU
		if index % 4 == 0:
			solid.get_child(0).shape = (
				configure(BoxMesh.new(), {size = size}).create_trimesh_shape()
			)


## Four rooms by four, with a door in each wall.
func _house():
	for line in [-10, 0, 10]:
		for start in [-20, -10, 0, 10]:
			for yaw in [0, PI / 2]:
				var door := random.randf_range(2, 8)
				for span in [Vector2(0, door - 1), Vector2(door + 1, 10)]:
					var middle := Vector3(start + (span.x + span.y) / 2, 0, line)
					var size := Vector3(span.y - span.x, 3, 0.3)
					wall(middle.rotated(Vector3.UP, yaw), size).rotation.y = yaw


func _open_spot() -> Vector3:
	return (
		server_nearest(Vector3(random.randf_range(-12, 12), 0, random.randf_range(-12, 12))) * FLAT
	)


## Tries every half metre within 12 m for a hidden crouch that has a view within a step.
func _grid_has_answer(start: Vector3, threat: Vector3) -> bool:
	var eyes := threat + Vector3.UP * 1.62
	var space := get_world_3d().direct_space_state
	var is_clear := func(point):
		return space.intersect_ray(PhysicsRayQueryParameters3D.create(eyes, point)).is_empty()
	var is_ground := func(point): return gap(server_nearest(point), point) < 0.01
	for index in 49 * 49:
		var at := start + Vector3(index % 49 - 24, 0, floori(index / 49.0) - 24) / 2
		var side := (at - threat).cross(Vector3.UP).normalized()
		var shows := func(across): return is_clear.call(at + side * across + Vector3.UP * 1.05)
		if gap(at, start) > 12 or gap(at, threat) < 4 or [0, 0.3, -0.3].any(shows):
			continue
		var has_view := func(step):
			return (
				is_clear.call(at + side * step + Vector3.UP * 1.62)
				and is_ground.call(at + side * step)
			)
		if [0, 1, -1].any(has_view) and is_ground.call(at):
			if server_length(start, server_nearest(at)) != null:
				return true
	return false
