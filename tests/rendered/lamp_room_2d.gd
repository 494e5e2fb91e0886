extends "res://tests/2d/plane.gd"
## A white floor in the dark, with walls and four lamps that cast shadows.

const SIZE := Vector2i(640, 448)
const WALLS := [
	Rect2(200, 60, 24, 170),
	Rect2(330, 270, 150, 24),
	Rect2(440, 90, 60, 60),
	Rect2(70, 300, 90, 24)
]

var lamps: Array[PointLight2D] = []

var _view: SubViewport = configure(SubViewport.new(), {size = SIZE})


func _ready():
	_view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add_child(_view)
	_view.add_child(configure(CanvasModulate.new(), {color = Color.BLACK}))
	_view.add_child(configure(ColorRect.new(), {size = SIZE}))
	for box: Rect2 in WALLS:
		var solid := wall_2d(box.get_center(), box.size)
		var outline = configure(OccluderPolygon2D.new(), {polygon = square_of(box)})
		_view.add_child(configure(LightOccluder2D.new(), {occluder = outline}))
		solid.reparent(_view)
	_add_lamp(Vector2(160, 150), 300, {energy = 0.8})
	_add_lamp(Vector2(400, 330), 260, {color = Color(1, 0.6, 0.3), energy = 0.7})
	_add_lamp(Vector2(530, 70), 220, {energy = 0.5, offset = Vector2(-60, 60)})
	_add_lamp(Vector2(110, 360), 200, {energy = 0.6, scale = Vector2(1.6, 0.5), rotation = -0.5})
	# The 2D world of the first target is the one whose light APS reports.
	player_2d(Vector2(-900, 0), {}, _view)


## Seeded points that are clear of the walls.
func free_points(count: int) -> Array:
	var random: RandomNumberGenerator = configure(RandomNumberGenerator.new(), {seed = 1})
	var points := []
	while points.size() < count:
		var point := (Vector2(random.randf(), random.randf()) * Vector2(SIZE)).floor()
		if not WALLS.any(func(box): return box.grow(2).has_point(point)):
			points.append(point + Vector2(0.5, 0.5))
	return points


## The luminance that is drawn at each point.
func brightness_at(points: Array) -> Array:
	await RenderingServer.frame_post_draw
	var picture := _view.get_texture().get_image()
	return points.map(func(point): return picture.get_pixelv(point).get_luminance())


func _add_lamp(at: Vector2, radius: float, settings: Dictionary):
	lamps.append(lamp_2d(at, radius, settings.merged({shadow_enabled = true}), _view))
