extends MeshInstance3D
## A small white matte ball that measures how brightly the renderer draws it.

const RADIUS := 0.05
const PIXELS := 24
## Seen from all six sides, the ball favours no lamp for its direction.
const SIDES: Array[Vector3] = [
	Vector3.LEFT, Vector3.RIGHT, Vector3.UP, Vector3.DOWN, Vector3.FORWARD, Vector3.BACK
]

var _cameras: Array[Camera3D] = []


func _init():
	var ball := SphereMesh.new()
	ball.radius = RADIUS
	ball.height = 2.0 * RADIUS
	var matte := StandardMaterial3D.new()
	matte.diffuse_mode = BaseMaterial3D.DIFFUSE_LAMBERT
	matte.specular_mode = BaseMaterial3D.SPECULAR_DISABLED
	ball.material = matte
	mesh = ball
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	for side in SIDES:
		_cameras.append(_add_camera(side))


## The mean linear luminance of the six pictures of the ball at a point.
func brightness_at(point: Vector3) -> float:
	global_position = point
	for index in SIDES.size():
		_cameras[index].global_position = point + SIDES[index] * 2.0 * RADIUS
	# Moves reach the renderer only with the next frame's processing.
	await get_tree().process_frame
	await RenderingServer.frame_post_draw
	var sum := 0.0
	for camera in _cameras:
		var picture := camera.get_viewport().get_texture().get_image()
		for y in PIXELS:
			for x in PIXELS:
				sum += picture.get_pixel(x, y).srgb_to_linear().get_luminance()
	return sum / (SIDES.size() * PIXELS * PIXELS)


func _add_camera(side: Vector3) -> Camera3D:
	var view := SubViewport.new()
	view.size = Vector2i(PIXELS, PIXELS)
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add_child(view)
	var camera := Camera3D.new()
	# Clipped to the ball's near half, so that none of the room is in the picture.
	camera.set_orthogonal(2.0 * RADIUS, 0.5 * RADIUS, 2.0 * RADIUS)
	camera.basis = Basis.looking_at(-side, Vector3.UP if side.y == 0.0 else Vector3.BACK)
	view.add_child(camera)
	return camera
