@tool
extends "res://tests/editor/support/viewing.gd"
## Opens a tutorial's level in the editor.

const Film := preload("res://tests/screenshots/support/film.gd")
const Tutorial := preload("res://tests/manual/tutorial.gd")


## Opens the level without these nodes, and bakes it.
func follow(page: String, left_out := []) -> Node:
	var tutorial := Tutorial.new(page)
	left_out.map(func(title): tutorial.level.get_node(title).free())
	var scene := PackedScene.new()
	scene.pack(tutorial.level)
	tutorial.level.free()
	ResourceSaver.save(scene, "res://level.tscn")
	tutorial.level = await open("res://level.tscn")
	await tutorial.bake()
	return tutorial.level


## The editor with a node selected, down to the end of the Scene dock.
func picture_of(node: Node) -> Image:
	# A new project has no such folders.
	EditorInterface.get_file_system_dock().get_parent().hide()
	await select(node)
	await ticks(30)
	var window := await Film.capture(self)
	window.convert(Image.FORMAT_RGB565)
	return window.get_region(Rect2i(0, 0, window.get_width(), 720))
