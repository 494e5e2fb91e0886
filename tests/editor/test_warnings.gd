@tool
extends "res://tests/editor/support/editing.gd"
## Configuration warnings, as the scene dock shows them.


## The tooltips of the buttons beside a node in the scene dock.
func _in_the_dock(node: Node) -> String:
	var dock := get_tree().root.find_children("*", "SceneTreeDock", true, false)[0]
	var text := ""
	for tree: Tree in dock.find_children("*", "Tree", true, false):
		var item := tree.get_root()
		while item:
			if item.get_text(0) == node.name:
				for button in item.get_button_count(0):
					text += item.get_button_tooltip_text(0, button)
			item = item.get_next_in_tree()
	return " ".join(text.replace("\n", " ").split(" ", false))


func _scenes_in(folder: String) -> Array:
	var found := []
	for entry in ResourceLoader.list_directory(folder):
		if entry.ends_with("/"):
			found += _scenes_in(folder + entry)
		elif entry.ends_with(".tscn"):
			found.append(folder + entry)
	return found


func test_the_dock_follows_an_edit_deep_in_a_profile():
	watcher()
	var ai: APSPerception = (await edit()).find_child("APSPerception")
	check("Occlusion Mask" not in _in_the_dock(ai))
	ai.profile.vision.occlusion_mask = 0
	await until(func(): return "Occlusion Mask" in _in_the_dock(ai))
	ai.profile.vision.occlusion_mask = 1
	await until(func(): return "Occlusion Mask" not in _in_the_dock(ai))


func test_every_kind_of_node_shows_its_own():
	mark(body(), {visibility_samples = [null]})
	volume(Vector3.ZERO, {})
	place(APSEqsQuery.new())
	place(APSEqsQueryTester.new())
	add_child(configure(APSSearch.new(), {give_up_time = 0.0}), true)
	place(APSCoverPoint.new()).rotation_degrees.x = 90
	var nodes := (await edit()).find_children("APS*")
	equal(nodes.size(), 6)
	for node in nodes:
		await until(func(): return node._get_warnings()[0] in _in_the_dock(node))


func test_a_sense_that_names_itself_in_a_plain_script_is_sound():
	var path := new_path("gd")
	var file := FileAccess.open(path, FileAccess.WRITE)
	file.store_line("extends APSCustomSense")
	file.store_line("func _init(): sense_name = &'heat'")
	file.store_line("func _evaluate(_perception, _target): return 0.0")
	file.close()
	var heat = configure(APSCustomSense.new(), {script = load(path)})
	equal(heat.sense_name, &"", "the editor does not run it:")
	equal(guard({profile = profile({custom_senses = [heat]})})._get_warnings(), PackedStringArray())


func test_the_demo_has_none():
	for path in _scenes_in("res://demo/"):
		var scene: Node = load(path).instantiate()
		add_child(scene)
		for node in scene.find_children("*"):
			if node.has_method(&"_get_warnings"):
				equal(node._get_warnings(), PackedStringArray(), "%s in %s" % [node.name, path])
		scene.free()
