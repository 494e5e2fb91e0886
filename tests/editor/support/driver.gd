@tool
extends EditorPlugin
## A plugin that waits for the editor to finish starting, does one job in it, and quits.

const WINDOW_SIZE := Vector2i(1440, 900)


# An editor that has just found the extension reloads its scripts, which would cancel an await here.
func _ready():
	var files := EditorInterface.get_resource_filesystem()
	files.sources_changed.connect(_drive.unbind(1), CONNECT_ONE_SHOT)


func _drive():
	var files := EditorInterface.get_resource_filesystem()
	# Importing draws frames of its own, so one quiet frame proves nothing.
	var quiet_frames := 0
	while quiet_frames < 10:
		await get_tree().process_frame
		quiet_frames = 0 if files.is_scanning() else quiet_frames + 1
	_prepare_to_play()
	get_window().size = WINDOW_SIZE
	await close_scenes()
	get_tree().quit(await _work())


func close_scenes():
	EditorInterface.stop_playing_scene()
	EditorInterface.inspect_object(null)
	while EditorInterface.get_edited_scene_root():
		EditorInterface.close_scene()
		await get_tree().process_frame


## Does the job, and returns an exit code.
func _work():
	return FAILED


## Gives a game that is played from here no window, and a debug port that no other editor has.
func _prepare_to_play():
	var probe := TCPServer.new()
	probe.listen(0, "127.0.0.1")
	var settings := EditorInterface.get_editor_settings()
	settings.set_setting("network/debug/remote_port", probe.get_local_port())
	probe.stop()
	ProjectSettings.set_setting("editor/run/main_run_args", "--headless")
