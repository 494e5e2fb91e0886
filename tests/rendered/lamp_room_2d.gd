extends "res://tests/2d/plane.gd"
## A white floor at night, with every kind of 2D light and occluder that APS reads.

const SIZE := Vector2i(640, 448)
## Each with its cull mode and its mask.
const OCCLUDERS := [
	[Rect2(200, 60, 24, 170), OccluderPolygon2D.CULL_DISABLED, 1],
	[Rect2(330, 250, 150, 50), OccluderPolygon2D.CULL_CLOCKWISE, 1],
	[Rect2(420, 90, 80, 80), OccluderPolygon2D.CULL_COUNTER_CLOCKWISE, 1],
	[Rect2(60, 190, 90, 24), OccluderPolygon2D.CULL_DISABLED, 2],
]
const ROWS := ["", "", "", "", "", "", "", "", "", "  ##", "", "         #", "         #"]

var lamps: Array[PointLight2D] = []

var _view: SubViewport = configure(SubViewport.new(), {size = SIZE})
var _floor: ColorRect = configure(ColorRect.new(), {size = SIZE, light_mask = 3})


func _ready():
	_view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add_child(_view)
	_view.add_child(configure(CanvasModulate.new(), {color = Color(0.05, 0.08, 0.2)}))
	# The floor is the player's sprite, and light at a point is measured as for the first target.
	player_2d(Vector2.ZERO, {}, _view).add_child(_floor)
	for row: Array in OCCLUDERS:
		occluder(row[0], {occluder_light_mask = row[2]}, _view).occluder.cull_mode = row[1]
	tile_map(ROWS, _view).z_index = -1
	wall_2d(Vector2(100, 110), Vector2(24, 60)).reparent(_view)
	var moon := {energy = 0.2, rotation = -0.5, shadow_enabled = true}
	_view.add_child(configure(DirectionalLight2D.new(), moon))
	_add_lamp(Vector2(160, 150), 300, {energy = 0.8})
	_add_lamp(Vector2(400, 330), 260, {color = Color(1, 0.6, 0.3), energy = 1.4})
	_add_lamp(
		Vector2(530, 70), 220, {offset = Vector2(-60, 60), shadow_color = Color(0.5, 0.5, 0.5, 0.8)}
	)
	_add_lamp(Vector2(110, 360), 200, {scale = Vector2(1.6, 0.5), rotation = -0.5})
	_add_lamp(Vector2(30, 240), 160, {range_item_cull_mask = 2, shadow_item_cull_mask = 2})
	_add_lamp(Vector2(560, 330), 160, {blend_mode = Light2D.BLEND_MODE_SUB, energy = 0.6})
	_add_lamp(Vector2(330, 130), 160, {blend_mode = Light2D.BLEND_MODE_MIX, color = Color.DARK_RED})
	_add_lamp(Vector2(300, 150), 120, {})
	for elsewhere in [
		{range_item_cull_mask = 4}, {range_z_max = -1}, {range_layer_min = 1, range_layer_max = 1}
	]:
		_add_lamp(Vector2(320, 224), 400, elsewhere)


## Seeded points anywhere in the room.
func points(count: int) -> Array:
	var random: RandomNumberGenerator = configure(RandomNumberGenerator.new(), {seed = 1})
	var pixel := func(_index):
		return (Vector2(random.randf(), random.randf()) * Vector2(SIZE)).floor()
	return range(count).map(pixel).map(func(it): return it + Vector2(0.5, 0.5))


## The luminance that is drawn at each point.
func brightness_at(places: Array) -> Array:
	await RenderingServer.frame_post_draw
	var picture := _view.get_texture().get_image()
	return places.map(func(point): return picture.get_pixelv(point).get_luminance())


func _add_lamp(at: Vector2, radius: float, settings: Dictionary):
	lamps.append(lamp_2d(at, radius, settings.merged({shadow_enabled = true}), _view))
