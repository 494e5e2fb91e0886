@tool
extends RefCounted
## Plays the script that the command line names, and saves what its take() returns: an Image, or
## an array of them for an animation.

const FRAMES_A_SECOND := 10


## Returns an exit code.
static func shoot(parent: Node) -> int:
	var script: GDScript = load(OS.get_cmdline_user_args()[0])
	if script == null or not script.can_instantiate():
		return FAILED
	var scenario: Node = script.new()
	parent.add_child(scenario)
	var picture = await scenario.take()
	for failure in scenario.failures:
		push_error(failure)
	scenario.queue_free()
	if picture is Array and not picture.is_empty():
		return _save_frames(picture)
	if picture is not Image:
		push_error("take() must return an Image, or an array of them.")
		return FAILED
	picture.convert(Image.FORMAT_RGB8)
	return picture.save_png("res://.picture.png")


# rust/xtask/src/animation.rs reads this.
static func _save_frames(frames: Array) -> int:
	var file := FileAccess.open("res://.frames", FileAccess.WRITE)
	for number in [frames[0].get_width(), frames[0].get_height(), FRAMES_A_SECOND]:
		file.store_16(number)
	for frame: Image in frames:
		frame.convert(Image.FORMAT_RGBA8)
		file.store_buffer(frame.get_data())
	return file.get_error()
