extends "res://tests/queries/asking.gd"
## The words for 2D tests. A guard stands at the origin and looks along +X. Bodies are discs 0.6 m
## across, and a tile is a metre.

## Pixels in a metre.
const M := 32.0
const TILES := {"#": 0, "-": 1, ".": 2}


func disc(at := Vector2.ZERO, parent: Node = self, kind := "CharacterBody2D") -> Node2D:
	var actor: Node2D = ClassDB.instantiate(kind)
	shape_2d(actor, configure(CircleShape2D.new(), {radius = 0.3 * M}))
	if actor is CharacterBody2D:
		actor.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	return place(actor, at, parent)


func shape_2d(collider: Node, shape: Shape2D, at := Vector2.ZERO) -> CollisionShape2D:
	return place(configure(CollisionShape2D.new(), {shape = shape}), at, collider)


func guard_2d(settings := {}, at := Vector2.ZERO, parent: Node = self) -> APSPerception2D:
	return place(configure(APSPerception2D.new(), settings), Vector2.ZERO, disc(at, parent))


func with_sense_2d(slot: String, settings := {}) -> APSPerception2D:
	return guard_2d({profile = profile({slot: sense(slot, settings)})})


func player_2d(at := Vector2(5 * M, 0), settings := {}, parent: Node = self) -> CharacterBody2D:
	var actor := disc(at, parent)
	actor.name = "Player"
	place(configure(APSTarget2D.new(), settings), Vector2.ZERO, actor)
	return actor


func wall_2d(at := Vector2(3 * M, 0), size := Vector2(8, 4 * M), kind := "StaticBody2D") -> Node2D:
	var solid: Node2D = ClassDB.instantiate(kind)
	solid.name = "Wall"
	shape_2d(solid, configure(RectangleShape2D.new(), {size = size}))
	return place(solid, at)


## A tile map from rows of "#" for a wall, "-" for a one-way platform and "." for navigable floor.
func tile_map(rows: Array, parent: Node = self) -> TileMapLayer:
	var tiles: TileSet = configure(TileSet.new(), {tile_size = Vector2i(32, 32)})
	tiles.add_physics_layer()
	tiles.add_navigation_layer()
	tiles.add_occlusion_layer()
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create(320, 32, false, Image.FORMAT_RGB8))
	source.texture_region_size = tiles.tile_size
	tiles.add_source(source, 0)
	var square := square_of(Rect2(-16, -16, 32, 32))
	for kind in TILES.values():
		source.create_tile(Vector2i(kind, 0))
		var tile := source.get_tile_data(Vector2i(kind, 0), 0)
		if kind == TILES["."]:
			var polygon: NavigationPolygon = configure(NavigationPolygon.new(), {vertices = square})
			polygon.add_polygon([0, 1, 2, 3])
			tile.set_navigation_polygon(0, polygon)
		else:
			tile.add_collision_polygon(0)
			tile.set_collision_polygon_points(0, 0, square)
			tile.set_collision_polygon_one_way(0, 0, kind == TILES["-"])
		if kind == TILES["#"]:
			tile.add_occluder_polygon(0)
			tile.set_occluder_polygon(0, 0, configure(OccluderPolygon2D.new(), {polygon = square}))
	var layer: TileMapLayer = configure(TileMapLayer.new(), {tile_set = tiles, name = "Tiles"})
	for y in rows.size():
		for x in rows[y].length():
			if rows[y][x] in TILES:
				layer.set_cell(Vector2i(x, y), 0, Vector2i(TILES[rows[y][x]], 0))
	return place(layer, Vector2.ZERO, parent)


## Adds a kind of tile to a layer's tile set, and returns its atlas coordinates. Each polygon is
## [Rect2, is_one_way].
func add_tile(layer: TileMapLayer, polygons: Array, custom := {}) -> Vector2i:
	var tiles := layer.tile_set
	var source: TileSetAtlasSource = tiles.get_source(0)
	var at := Vector2i(source.get_tiles_count(), 0)
	source.create_tile(at)
	var tile := source.get_tile_data(at, 0)
	for index in polygons.size():
		tile.add_collision_polygon(0)
		tile.set_collision_polygon_points(0, index, square_of(polygons[index][0]))
		tile.set_collision_polygon_one_way(0, index, polygons[index][1])
	for key: String in custom:
		if not tiles.has_custom_data_layer_by_name(key):
			tiles.add_custom_data_layer()
			tiles.set_custom_data_layer_name(tiles.get_custom_data_layers_count() - 1, key)
			tiles.set_custom_data_layer_type(
				tiles.get_custom_data_layers_count() - 1, typeof(custom[key])
			)
		tile.set_custom_data(key, custom[key])
	return at


## The walls and floor of `tile_map`, as a grid.
func grid_of(rows: Array) -> APSGrid2D:
	var grid := APSGrid2D.new()
	for y in rows.size():
		for x in rows[y].length():
			grid.set_cell(Vector2i(x, y), rows[y][x] != ".", rows[y][x] == "#")
	return place(grid, Vector2.ZERO)


func occluder(box: Rect2, settings := {}, parent: Node = self) -> LightOccluder2D:
	var outline: OccluderPolygon2D = configure(OccluderPolygon2D.new(), {polygon = square_of(box)})
	var node: LightOccluder2D = configure(
		LightOccluder2D.new(), settings.merged({occluder = outline})
	)
	return place(node, Vector2.ZERO, parent)


## The middle of a tile.
func cell(x: float, y: float) -> Vector2:
	return Vector2(x + 0.5, y + 0.5) * M


func square_of(box: Rect2) -> PackedVector2Array:
	var far := box.end
	return [box.position, Vector2(far.x, box.position.y), far, Vector2(box.position.x, far.y)]


## A region 40 m across, baked around whatever walls the level has.
func bake_2d(side := 40.0 * M) -> NavigationRegion2D:
	var polygon: NavigationPolygon = configure(NavigationPolygon.new(), {agent_radius = 0.5 * M})
	polygon.add_outline(square_of(Rect2(Vector2.ONE * -side / 2, Vector2.ONE * side)))
	var geometry := NavigationMeshSourceGeometryData2D.new()
	NavigationServer2D.parse_source_geometry_data(polygon, geometry, self)
	NavigationServer2D.bake_from_source_geometry_data(polygon, geometry)
	return place(configure(NavigationRegion2D.new(), {navigation_polygon = polygon}), Vector2.ZERO)


## The navigation server builds a map on other threads, in real time.
func until_navigable(point: Vector2):
	var map := get_viewport().world_2d.navigation_map
	var is_built := func():
		OS.delay_msec(2)
		return (
			NavigationServer2D.map_get_iteration_id(map) > 0
			and NavigationServer2D.map_get_closest_point(map, point).distance_to(point) < 1.0
		)
	await until(is_built)


func asker_2d(asked: APSEqsProfile, at := Vector2.ZERO) -> APSEqsQuery2D:
	var query: APSEqsQuery2D = configure(APSEqsQuery2D.new(), {profile = asked, auto_run = false})
	return place(query, Vector2.ZERO, disc(at))


func run_2d(query: APSEqsQuery2D) -> APSEqsResult2D:
	query.run_query()
	return await query.query_finished


func glide_2d(node: Node2D, velocity: Vector2, time: float):
	for tick in roundi(time * Engine.physics_ticks_per_second):
		node.position += velocity / Engine.physics_ticks_per_second
		await ticks(1)


## A light that falls in a straight line from 1 at its centre to 0 at `radius`.
func lamp_2d(at: Vector2, radius: float, settings := {}, parent: Node = self) -> PointLight2D:
	var image := Image.create(64, 64, false, Image.FORMAT_RGBA8)
	for index in 64 * 64:
		var texel := Vector2i(index % 64, index >> 6)
		var share := 1.0 - (Vector2(texel) - Vector2.ONE * 31.5).length() / 32.0
		image.set_pixelv(texel, Color(Color.WHITE, maxf(share, 0.0)))
	var own := {texture = ImageTexture.create_from_image(image), texture_scale = radius / 32.0}
	return place(configure(PointLight2D.new(), settings.merged(own)), at, parent)
