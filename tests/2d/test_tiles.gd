extends "res://tests/2d/plane.gd"
## What tiles, one-way platforms and low cover do to sight, sound, cones and queries.

const WHOLE := [[Rect2(-16, -16, 32, 32), false]]
const LOW := {aps_low_cover = true}
const HOUSE := [
	"##################",
	"#........#.......#",
	"#..##....#...##..#",
	"#..##........##..#",
	"#......#.#.......#",
	"####.#######.#####",
	"#................#",
	"##################",
]


## The exposure of a player at `to` for a guard at `from`.
func exposure(from: Vector2, to: Vector2, settings := {}) -> float:
	var ai := guard_2d({}, from)
	ai.look_at(to)
	var thief := player_2d(to, settings)
	await seconds(0.4)
	var share = await factor(ai, thief, "exposure")
	ai.get_parent().free()
	thief.free()
	return share if share else 0.0


func sees_down(x: float) -> bool:
	return await exposure(Vector2(x, -60), Vector2(x, 100)) > 0.5


func loudness(from: Vector2, to: Vector2) -> float:
	var ai := guard_2d({}, to)
	var heard := [0.0]
	ai.ai_hear.connect(func(_source, _at, level, _name): heard[0] = level)
	await seconds(0.2)
	APS.emit_sound_at_location_2d(from, preset("sounds/gunshot"))
	await seconds(0.3)
	ai.get_parent().free()
	return heard[0]


func fill(layer: TileMapLayer, x: int, tile: Vector2i):
	for y in range(-3, 4):
		layer.set_cell(Vector2i(x, y), 0, tile)


func test_a_wall_across_a_quadrant_border_muffles_once():
	var heard := []
	for x in [4, 14]:
		tile_map([".".repeat(x) + "####", ".".repeat(x) + "####"])
		heard.append(await loudness(cell(x - 2, 0), cell(x + 6, 0)))
		await clear_level()
	check(heard[0] > 0 and heard[0] < await loudness(cell(2, 0), cell(10, 0)))
	near(heard[1], heard[0])


func test_the_solid_part_of_a_flipped_tile_blocks_and_its_one_way_part_does_not():
	var layer := tile_map([" ###########"])
	var ledge := add_tile(layer, [[Rect2(-16, -16, 16, 32), false], [Rect2(0, -16, 16, 8), true]])
	layer.set_cell(Vector2i.ZERO, 0, ledge, TileSetAtlasSource.TRANSFORM_FLIP_H)
	equal([await sees_down(27), await sees_down(200), await sees_down(5)], [false, false, true])


func test_a_one_way_tile_that_is_drawn_a_pixel_high_does_not_block():
	var layer := tile_map([])
	var ledge := add_tile(layer, [[Rect2(-16, -17, 32, 8), true]])
	for x in 8:
		layer.set_cell(Vector2i(x, 0), 0, ledge)
	check(await sees_down(100))


func test_ground_under_a_flush_one_way_platform_blocks():
	for order in [[true, false], [false, true]]:
		for is_one_way: bool in order:
			var height := 8.0 if is_one_way else 64.0
			wall_2d(Vector2(0, height / 2), Vector2(256, height)).get_child(0).one_way_collision = is_one_way
		check(not await sees_down(0), str(order))
		await clear_level()


func test_a_see_through_tile_dims_sight_with_or_without_a_collider_and_hides_no_wall():
	for polygons in [WHOLE, []]:
		var layer := tile_map([])
		var glass := add_tile(layer, polygons, {aps_transmission = 0.8})
		fill(layer, 3, glass)
		fill(layer, 4, glass)
		near(await exposure(cell(0, 0), cell(8, 0)), 0.8)
		var is_muffled: bool = (
			await loudness(cell(0, 0), cell(8, 0)) < await loudness(cell(9, 0), cell(17, 0)) - 0.01
		)
		equal(is_muffled, polygons == WHOLE)
		fill(layer, 6, glass)
		await seconds(0.25)
		near(await exposure(cell(0, 0), cell(8, 0)), 0.64)
		fill(layer, 5, Vector2i.ZERO)
		await seconds(0.25)
		equal(await exposure(cell(0, 0), cell(8, 0)), 0.0)
		await clear_level()


func test_low_cover_hides_only_someone_crouched_close_behind_it():
	for kind in ["tile", "tile with no collider", "body"]:
		if kind == "body":
			wall_2d(cell(4, 0), Vector2(M, 7 * M)).add_to_group(&"aps_low_cover")
		else:
			var layer := tile_map([])
			fill(layer, 4, add_tile(layer, WHOLE if kind == "tile" else [], LOW))
		var seen := []
		for row in [
			[5, APS.STANCE_CROUCHED],
			[5, APS.STANCE_STANDING],
			[8, APS.STANCE_CROUCHED],
			[3, APS.STANCE_CROUCHED]
		]:
			seen.append(await exposure(cell(0, 0), cell(row[0], 0), {stance = row[1]}))
		equal(seen, [0.0, 1.0, 1.0, 1.0], kind)
		near(await loudness(cell(0, 0), cell(8, 0)), await loudness(cell(9, 0), cell(17, 0)))
		await clear_level()


func test_a_cone_passes_glass_and_low_cover_and_follows_an_edit():
	var layer := tile_map([])
	fill(layer, 2, add_tile(layer, WHOLE, LOW))
	fill(layer, 3, add_tile(layer, WHOLE, {aps_transmission = 0.9}))
	fill(layer, 6, Vector2i.ZERO)
	wall_2d(cell(4, 0), Vector2(8, 7 * M)).add_to_group(&"aps_low_cover")
	var cone: Node = place(
		APSVisionCone2D.new(), Vector2.ZERO, guard_2d({}, cell(0, 0)).get_parent()
	)
	await ticks(3)
	equal([cone.contains(cell(5, 0)), cone.contains(cell(8, 0))], [true, false])
	fill(layer, 6, Vector2i(TILES["."], 0))
	check(await until(cone.contains.bind(cell(8, 0)), 1.0))


func test_low_cover_is_low_to_queries():
	var layer := tile_map(Array(range(9)).map(func(_y): return ".".repeat(16)))
	var crate := add_tile(layer, WHOLE, LOW)
	for y in [3, 4, 5]:
		layer.set_cell(Vector2i(8, y), 0, crate)
	await until_navigable(cell(15, 8))
	var query := asker_2d(preset("queries/find_cover"), cell(11, 4))
	query.set_context(&"Threat", cell(1, 4))
	var result := await run_2d(query)
	check(result.success, result.message)
	equal(await exposure(cell(1, 4), result.best_position), 1.0)
	equal(await exposure(cell(1, 4), result.best_position, {stance = APS.STANCE_CROUCHED}), 0.0)


func test_answers_on_tiles_have_room_for_the_querier():
	tile_map(HOUSE)
	await until_navigable(cell(16, 6))
	var answers := 0
	for kind in ["find_cover", "dark_hiding_place"]:
		for size in [Vector2(10, 10), Vector2(28, 20)]:
			for x in range(1, 12, 2):
				var query := asker_2d(preset("queries/" + kind), cell(x, 1))
				var holder: CollisionShape2D = query.get_parent().get_child(0)
				configure(
					holder,
					{
						shape = configure(RectangleShape2D.new(), {size = size}),
						position = Vector2(0, -4)
					}
				)
				query.set_context(&"Threat", cell(x + 4, 6))
				var result := await run_2d(query)
				var box := Rect2(result.best_position + holder.position - size / 2, size)
				for corner in square_of(box) if result.success else []:
					equal(HOUSE[int(corner.y / M)][int(corner.x / M)], ".", str(box))
				answers += int(result.success)
				query.get_parent().queue_free()
	check(answers >= 20, str(answers))
