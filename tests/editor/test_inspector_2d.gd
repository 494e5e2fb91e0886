@tool
extends "res://tests/editor/support/editing.gd"
## Under a 2D node, the inspector gives a resource's lengths in pixels and names its layers as 2D.

const PixelRow := preload("res://addons/aps/editor/inspector/pixel_row.gd")


func test_a_length_in_pixels_follows_a_drag_and_its_undo():
	var vision: APSVisionSense = (await _guards())[0].profile.vision
	equal(_pixels(vision, &"max_range"), ["192 px"])
	_rows(vision, &"max_range")[0].emit_changed(&"max_range", 7.55, &"", true)
	await frames()
	equal(_pixels(vision, &"max_range"), ["241.6 px"])
	history().undo()
	await frames()
	equal([vision.max_range, _pixels(vision, &"max_range")], [6.0, ["192 px"]])


func test_speeds_are_in_pixels_and_other_units_are_left_alone():
	var shared: APSProfile = (await _guards())[0].profile
	shared.uncertainty_growth_rate = 2
	await _unfold()
	equal(_pixels(shared, &"uncertainty_growth_rate"), ["64 px/s"])
	for other in [&"half_angle_deg", &"rise_rate"]:
		equal([_rows(shared.vision, other).size(), _pixels(shared.vision, other)], [1, []])


func test_a_query_and_a_script_s_own_resources_are_in_pixels():
	var path := new_path("gd")
	(
		FileAccess
		. open(path, FileAccess.WRITE)
		. store_string(
			"extends APSEqsQuery2D\n@export var sound: APSSoundType\n@export var at: APSVisibilitySample"
		)
	)
	var query: APSEqsQuery2D = configure(APSEqsQuery2D.new(), {name = "Query", script = load(path)})
	add_child(query)
	query = (await edit()).get_node("Query")
	var ring = configure(APSEqsRingGenerator.new(), {radius_max = 10})
	query.profile = configure(APSEqsProfile.new(), {generator = ring})
	query.sound = configure(APSSoundType.new(), {max_range = 5})
	query.at = configure(APSVisibilitySample.new(), {offset = Vector3(0.5, 9, -1)})
	await select(query)
	await _unfold()
	equal(_pixels(ring, &"radius_max"), ["320 px"])
	equal(_pixels(query.sound, &"max_range"), ["160 px"])
	equal(_pixels(query.at, &"offset"), ["16, -32 px"])
	equal(_first_layer(query.profile, &"navigation_layers", "navigation"), "2d")


func test_a_mask_has_the_2d_names_and_an_edit_of_it_is_undone():
	var vision: APSVisionSense = (await _guards())[0].profile.vision
	equal(_first_layer(vision, &"occlusion_mask", "physics"), "2d")
	var before := vision.occlusion_mask
	_grid(vision, &"occlusion_mask").emit_signal(&"flag_changed", 6)
	equal(vision.occlusion_mask, 6)
	history().undo()
	equal(vision.occlusion_mask, before)


func test_under_a_3d_node_or_alone_the_same_profile_is_as_it_was():
	var guards := await _guards()
	var vision: APSVisionSense = guards[0].profile.vision
	for show in [select.bind(guards[2]), EditorInterface.edit_resource.bind(guards[0].profile)]:
		await show.call()
		await _unfold()
		equal([_rows(vision, &"max_range").size(), _pixels(vision, &"max_range")], [1, []])
		equal(_first_layer(vision, &"occlusion_mask", "physics"), "3d")
		await select(guards[0])


func test_several_selected_2d_guards_show_pixels():
	var guards := await _guards()
	EditorInterface.get_selection().add_node(guards[1])
	await until(func(): return EditorInterface.get_inspector().get_edited_object() != guards[0])
	await _unfold()
	equal(_pixels(guards[0].profile.vision, &"max_range"), ["192 px"])


## Two 2D guards and a 3D guard that share a profile. The first is in the inspector.
func _guards() -> Array:
	var shared := profile({vision = sense("vision", {max_range = 6})})
	for ai in [APSPerception2D.new(), APSPerception2D.new(), APSPerception.new()]:
		add_child(configure(ai, {profile = shared}))
	var guards := (await edit()).get_children()
	await select(guards[0])
	await _unfold()
	return guards


## Opens every group and resource in the inspector. Godot 4.6 leaks buttons if a list is opened.
func _unfold():
	for depth in 4:
		for node in EditorInterface.get_inspector().find_children("*", "", true, false):
			if node.is_class("EditorInspectorSection"):
				node.unfold()
			elif node is EditorResourcePicker and node.edited_resource is not Script:
				var buttons := node.find_children("*", "Button", true, false)
				var button: Button = buttons.filter(func(it): return it.toggle_mode)[0]
				if node.edited_resource and not button.button_pressed:
					node.resource_selected.emit(node.edited_resource, false)
		await frames()


func _rows(object: Object, property: StringName) -> Array:
	var rows := EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false)
	return rows.filter(
		func(row):
			return row.get_edited_object() == object and row.get_edited_property() == property
	)


func _pixels(object: Object, property: StringName) -> Array:
	var rows := _rows(object, property).filter(func(row): return row is PixelRow)
	return rows.map(func(row): return row.find_children("*", "Label", true, false)[0].text)


func _grid(object: Object, property: StringName) -> Control:
	var rows := _rows(object, property)
	equal(rows.size(), 1, "rows:")
	return rows[0].find_children("*", "EditorPropertyLayersGrid", true, false)[0]


## Names layer 1 after its dimension, and returns the name that the property's menu lists.
func _first_layer(object: Object, property: StringName, kind: String) -> String:
	var settings := {}
	for dimension in ["2d", "3d"]:
		var setting := "layer_names/%s_%s/layer_1" % [dimension, kind]
		settings[setting] = ProjectSettings.get_setting(setting)
		ProjectSettings.set_setting(setting, dimension)
	var row: EditorProperty = _rows(object, property)[0]
	row.find_children("*", "TextureButton", true, false)[0].pressed.emit()
	var menus := row.find_children("*", "PopupMenu", false, false)
	var first: String = menus[0].get_item_text(0)
	menus[0].hide()
	for setting in settings:
		ProjectSettings.set_setting(setting, settings[setting])
	return first
