extends "res://tests/2d/plane.gd"
## Positions to fight from, among colliders, tiles and the cells of a grid.

const ROWS := [
	"................",
	"................",
	"................",
	"..........#.....",
	"..........#.....",
	"..........#.....",
	"................",
	"................",
	"................",
]


func _sees(from: Vector2, to: Vector2) -> bool:
	var ai := guard_2d({profile = preset("soldier")}, from)
	ai.look_at(to)
	var other := player_2d(to)
	await seconds(0.25)
	var is_seen := ai.can_see(other)
	ai.get_parent().free()
	other.free()
	return is_seen


func test_a_soldier_hides_at_a_corner_and_steps_out_and_the_other_presets_answer():
	var threat := cell(1, 4)
	for build in ["walls", "tiles", "grid"]:
		if build == "walls":
			wall_2d(cell(10, 4), Vector2(M, 3 * M))
			await bake_2d()
		else:
			call("tile_map" if build == "tiles" else "grid_of", ROWS)
		var results := {}
		for kind in ["fighting_cover", "flank", "flee"]:
			var query := asker_2d(preset("queries/" + kind), cell(13, 4))
			query.set_context(&"Threat", threat)
			results[kind] = await run_2d(query)
			check(results[kind].success, "%s, %s: %s" % [build, kind, results[kind].message])
			query.get_parent().queue_free()
		var cover: APSEqsResult2D = results.fighting_cover
		equal([cover.is_high_cover, cover.cover_normal.round()], [true, Vector2.RIGHT], build)
		check(cover.best_position.x < cell(12, 0).x, "%s %s" % [build, cover.best_position])
		equal(await _sees(threat, cover.best_position), false, build)
		equal(await _sees(cover.peek_position, threat), true, build)
		await clear_level()
