@tool
extends Node
## Records the open scene in a second Godot that has no window, and gives the result to its node.

const Command := preload("res://addons/aps/tools/coverage.gd")
const SceneHash := preload("scene_hash.gd")
const StaleWatch := preload("stale_watch.gd")

## The node that was last recorded.
var coverage: Node
var percent: int = 0
## Why that recording failed, or nothing.
var problem: String = ""

## What OS.execute_with_pipe returned, while the recording lasts.
var _process_info: Dictionary = {}
var _folder: DirAccess
var _output: PackedByteArray
var _errors: PackedByteArray
var _scene_hash: int


func _init() -> void:
	add_child(StaleWatch.new())


func _ready() -> void:
	set_process(false)


func _exit_tree() -> void:
	cancel()


func _process(_delta: float) -> void:
	var is_running: bool = OS.is_process_running(_process_info["pid"])
	_output.append_array(_drain(_process_info["stdio"]))
	_errors.append_array(_drain(_process_info["stderr"]))
	var text: String = _output.get_string_from_ascii()
	var at: int = text.rfind(Command.PROGRESS)
	if at >= 0:
		percent = text.substr(at + Command.PROGRESS.length()).get_slice("\n", 0).to_int()
		_output = _output.slice(at)
	if not is_instance_valid(coverage):
		cancel()
	elif not is_running and coverage.is_inside_tree():
		_take_result()
		cancel()


func is_recording() -> bool:
	return not _process_info.is_empty()


## Saves the scene first, as playing it does.
func record(node: Node) -> void:
	cancel()
	coverage = node
	percent = 0
	problem = ""
	var scene: Node = EditorInterface.get_edited_scene_root()
	if scene.scene_file_path.is_empty():
		problem = "Save the scene first."
		return
	EditorInterface.save_scene_as(scene.scene_file_path, false)
	_scene_hash = SceneHash.new(scene).finish()
	_folder = DirAccess.create_temp("aps")
	var arguments: PackedStringArray = [
		"--headless", "--path", ProjectSettings.globalize_path("res://")
	]
	arguments.append_array(
		["--fixed-fps", "60", "--script", (Command as Script).resource_path, "--"]
	)
	arguments.append_array([scene.scene_file_path, "--png=", "--data=" + _result_path()])
	arguments.append("--node=%s" % scene.get_path_to(node))
	_process_info = OS.execute_with_pipe(OS.get_executable_path(), arguments, false)
	if _process_info.is_empty():
		problem = "Godot could not start a copy of itself."
	set_process(is_recording())


func cancel() -> void:
	if is_recording() and OS.is_process_running(_process_info["pid"]):
		OS.kill(_process_info["pid"])
	_process_info = {}
	_folder = null
	_output.clear()
	_errors.clear()
	set_process(false)


func _result_path() -> String:
	return _folder.get_current_dir().path_join("recording.res")


## Saves the recording beside its scene.
func _take_result() -> void:
	var errors: String = _errors.get_string_from_utf8().strip_edges()
	if errors:
		printerr("While APS recorded the scene:\n", errors)
	if not FileAccess.file_exists(_result_path()):
		problem = "The recording failed. The Output panel says why."
		return
	var data: Resource = ResourceLoader.load(_result_path(), "", ResourceLoader.CACHE_MODE_IGNORE)
	data.set_meta(StaleWatch.SCENE_HASH, _scene_hash)
	var scene: Node = EditorInterface.get_edited_scene_root()
	var title: String = str(scene.get_path_to(coverage)).validate_filename().to_snake_case()
	var path: String = "%s.%s.res" % [scene.scene_file_path.get_basename(), title]
	if ResourceSaver.save(data, path, ResourceSaver.FLAG_COMPRESS) != OK:
		problem = "The recording could not be saved to %s." % path
		return
	data.take_over_path(path)
	coverage.data = data
	coverage._set_stale(false)
	EditorInterface.mark_scene_as_unsaved()


static func _drain(pipe: FileAccess) -> PackedByteArray:
	return pipe.get_buffer(pipe.get_length())
