@tool
extends "res://tests/editor/support/editing.gd"
## The script dialog offers a working start for a custom sense, test and generator.

const SENSE := "res://script_templates/APSCustomSense/custom_sense.gd"


func test_nothing_is_written_unasked():
	check(not DirAccess.dir_exists_absolute("res://script_templates"))


func test_a_sense():
	var heat: APSCustomSense = await _create("APSCustomSense", "body_heat")
	equal(heat.sense_name, &"body_heat")
	equal(heat.get_script().get_global_name(), &"BodyHeat")
	var ai := guard()
	var target := body(Vector3(0, 0, -5))
	equal(heat._evaluate(ai, target), 0.0)
	target.add_to_group(&"burning")
	near(heat._evaluate(ai, target), 0.75)


func test_a_test():
	var height: APSEqsCustomTest = await _create("APSEqsCustomTest", "high_ground")
	near(height._score(Vector3(4, 2.5, 0), PackedVector3Array([Vector3.UP])), 0.75)


func test_a_generator():
	var circle: APSEqsCustomGenerator = await _create("APSEqsCustomGenerator", "circle_points")
	var points: Array = circle._generate(Vector3.UP)
	equal(points.size(), 16)
	near(points[4], Vector3(-12, 1, 0))


func test_asking_again_restores_a_missing_template_and_keeps_an_edited_one():
	_ask_for_templates()
	var test := "res://script_templates/APSEqsCustomTest/custom_test.gd"
	DirAccess.remove_absolute(test)
	FileAccess.open(SENSE, FileAccess.WRITE).store_string("# Mine\n")
	_ask_for_templates()
	check(FileAccess.file_exists(test))
	equal(FileAccess.get_file_as_string(SENSE), "# Mine\n")
	DirAccess.remove_absolute(SENSE)


func _ask_for_templates():
	for menu: PopupMenu in editor_nodes("PopupMenu"):
		for index in menu.item_count:
			if menu.get_item_text(index) == "Add APS Script Templates":
				menu.index_pressed.emit(index)


## Accepts what the dialog proposes for this base class, and makes one of the new class.
func _create(base: String, file: String) -> Resource:
	_ask_for_templates()
	var path := "res://%s.gd" % file
	var dialog := ScriptCreateDialog.new()
	add_child(dialog)
	dialog.config(base, path)
	dialog.popup_centered()
	await frames()
	dialog.get_ok_button().pressed.emit()
	await until(func(): return FileAccess.file_exists(path))
	await frames()
	return load(path).new()
