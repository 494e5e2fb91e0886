@tool
extends RefCounted
## Builds a tutorial's level by following its page: each table row, each script, and the bake.

const PAGE_3D := "res://docs/tutorial.md"
const PAGE_2D := "res://docs/tutorial-2d.md"
## The nodes that a page's scripts are attached to, in order.
const SCRIPTED := ["Player", "Level"]
## A new project's window, which the 2D page has the reader trace.
const FRAME := Rect2(-560, -310, 1120, 620)

var level: Node

var _page: String


func _init(page: String):
	_page = page
	level = Node3D.new() if page == PAGE_3D else Node2D.new()
	level.name = "Level"
	add_nodes(page)
	# Godot can lose a bake that comes while another thread reads the empty navmesh.
	_server().region_set_use_async_iterations(_find("Ground").get_rid(), false)


## Adds a node for each row of a page's tables.
func add_nodes(page: String):
	for row in _matches(page, r"(?m)^\| `(\w+)` \| (\w+) \| (\w+) \|(.*)\|"):
		var node := _create(row.get_string(1))
		node.name = row.get_string(3)
		_find(row.get_string(2)).add_child(node)
		node.owner = level
		_configure(node, row.get_string(4))


func attach_scripts():
	var samples := _matches(_page, "(?s)```gdscript(.*?)```")
	for index in samples.size():
		var script := GDScript.new()
		script.source_code = samples[index].get_string(1)
		script.reload()
		_find(SCRIPTED[index]).set_script(script)


## Does what the editor's Bake button does, and waits until the map has the result.
func bake():
	var ground := _find("Ground")
	var server := _server()
	await level.get_tree().physics_frame
	await level.get_tree().process_frame
	if level is Node3D:
		_bake_3d(ground)
	else:
		var corners := [Vector2(0, 0), Vector2(1, 0), Vector2(1, 1), Vector2(0, 1)]
		ground.navigation_polygon.add_outline(
			corners.map(func(it): return FRAME.position + it * FRAME.size)
		)
		ground.bake_navigation_polygon(false)
	var map: RID = ground.get_navigation_map()
	while (
		server.map_get_iteration_id(map) == 0
		or server.map_get_closest_point_owner(map, level.position) != ground.get_rid()
	):
		OS.delay_msec(5)
		await level.get_tree().physics_frame


# Outside the editor, Godot warns if it is left to read the meshes itself.
func _bake_3d(ground: NavigationRegion3D):
	var geometry := NavigationMeshSourceGeometryData3D.new()
	for box: CSGBox3D in ground.get_children():
		geometry.add_faces(box.get_meshes()[1].get_faces(), box.transform)
	var mesh: NavigationMesh = ground.navigation_mesh.duplicate()
	NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)
	ground.navigation_mesh = mesh


func _server() -> Object:
	return NavigationServer3D if level is Node3D else NavigationServer2D


func _matches(page: String, pattern: String) -> Array:
	return RegEx.create_from_string(pattern).search_all(FileAccess.get_file_as_string(page))


func _find(title: String) -> Node:
	return level if title == level.name else level.find_child(title)


func _create(type: String) -> Object:
	for entry in ProjectSettings.get_global_class_list():
		if entry["class"] == type:
			return load(entry.path).new()
	return ClassDB.instantiate(type)


func _configure(node: Node, settings: String):
	var last_value
	for setting in settings.strip_edges().split(";", false):
		var parts := setting.split("**")
		var holder: Object = last_value if "in it" in parts[0] else node
		var property := parts[1].to_snake_case().replace("rotation", "rotation_degrees")
		assert(property in holder, "%s has no %s" % [node.name, property])
		last_value = _value(parts[2].strip_edges())
		holder.set(property, last_value)


func _value(words: String):
	if words.begins_with("("):
		return str_to_var("Vector%d%s" % [words.get_slice_count(","), words])
	if words.begins_with("New "):
		return _create(words.trim_prefix("New "))
	if words.begins_with("#"):
		return Color(words)
	if words == "icon.svg":
		var icon := Image.create_empty(128, 128, false, Image.FORMAT_RGB8)
		icon.fill(Color("478cbf"))
		return ImageTexture.create_from_image(icon)
	var known := {on = true, Floating = CharacterBody2D.MOTION_MODE_FLOATING, guards = &"guards"}
	return float(words) if words.is_valid_float() else known.get(words, _find(words))
