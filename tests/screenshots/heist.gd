extends "res://tests/demo/heist_run.gd"
## The README's animation: the careless route, from the lamp to the capture.

const Film := preload("res://tests/screenshots/support/film.gd")

const SIZE := Vector2i(768, 432)
## Half as fast again as play, at ten frames a second.
const TICKS_A_FRAME := 9
const MOST_FRAMES := 100
const FRAMES_ON_THE_ENDING := 8


func take() -> Array:
	# Software rendering is slow, so only the frames that are kept get drawn.
	RenderingServer.render_loop_enabled = false
	get_window().size = SIZE
	start()
	# Whatever moves for show alone would make the file several times larger.
	part("Camera").follow = 0.0
	part("Wind").hide()
	load("res://demo/heist/look/blade.tres").material.set_shader_parameter("sway", 0.0)
	hands.uses_pad = true
	hands.play_carelessly()
	await until(func(): return thief.position.z < 0.0 and west.position.z > 5.0, 60.0)
	await seconds(2.0)
	for cone in heist.find_children("VisionCone"):
		cone.show()
	var frames := []
	while frames.size() < MOST_FRAMES and not heist.is_over:
		await ticks(TICKS_A_FRAME - 1)
		frames.append(await Film.capture(self))
	for repeat in FRAMES_ON_THE_ENDING:
		frames.append(frames.back())
	# A route that is freed halfway would be reported as a leak.
	hands.has_given_up = true
	await seconds(3.0)
	return frames
