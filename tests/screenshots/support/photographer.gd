@tool
extends RefCounted
## Plays the script that the command line names, and saves the Image that its take() returns.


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
	if picture is not Image:
		push_error("take() must return an Image.")
		return FAILED
	picture.convert(Image.FORMAT_RGB8)
	return picture.save_png("res://.picture.png")
