extends "res://tests/support/stage.gd"
## A .tres that was edited by hand loads, or says what is wrong.

const Classes := preload("res://tests/editor/support/classes.gd")

var _folder := DirAccess.create_temp("aps café 衛兵")


func _text_of(path: String) -> String:
	return FileAccess.get_file_as_string(preset(path).resource_path).replace("\r", "")


func _load(text: String) -> Resource:
	var path := _folder.get_current_dir().path_join("Wächter (copy 2).tres")
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)


## The soldier with one edit, which must cost one message and only that setting.
func _spoil(line: String, words: Array):
	var loaded := []
	var text := _text_of("soldier").replace("max_range = 35.0", line)
	await one_error(words, func(): loaded.append(_load(text)))
	equal([loaded[0].vision.max_range, loaded[0].vision.notice_rate], [20.0, 1.5], line)


func test_line_ends_and_stray_spaces_change_nothing():
	for path in ["soldier", "pains/burning", "sounds/gunshot", "queries/find_cover"]:
		for ending in ["\r\n", " \t\n\n"]:
			var loaded := _load(_text_of(path).replace("\n", ending).strip_edges())
			equal(Classes.snapshot(loaded), Classes.snapshot(preset(path)), path)


func test_a_missing_field_takes_its_default():
	for type in Classes.under(&"Resource"):
		var loaded := _load('[gd_resource type="%s" format=3]\n[resource]\n' % type)
		equal(Classes.snapshot(loaded), Classes.snapshot(ClassDB.instantiate(type)), type)


func test_names_in_any_script_last_through_play_and_a_save():
	var ai := guard({persistent_id = &"Wächter"})
	var thief := player(Vector3(0, 0, 3), {persistent_id = &"泥棒"})
	var heard := SignalLog.new(ai)
	await ticks(3)
	APS.emit_sound(thief, _load(_text_of("sounds/gunshot") + 'sound_name = &"Выстрел"\n'))
	var save := APS.save_state()
	equal(APS.load_state(save), OK)
	await until_state(ai, thief, APS.STATE_DETECTED)
	equal(heard.last("ai_hear").sound_name, &"Выстрел")


func test_values_may_be_written_loosely():
	var soldier := _load(_text_of("soldier").replace("35.0", "35").replace("true", "1"))
	equal(Classes.snapshot(soldier), Classes.snapshot(preset("soldier")))
	var text := _text_of("pains/burning").replace("Dictionary[StringName, float](", "")
	var pain := _load(text.replace("})", "}").replace("&", ""))
	equal(Classes.snapshot(pain), Classes.snapshot(preset("pains/burning")))


func test_a_bad_line_is_named_and_the_rest_loads():
	await _spoil("max_range = -35.0", ["APSVisionSense.max_range", "-35"])
	await _spoil("max_range = nan", ["APSVisionSense.max_range", "NaN"])
	await _spoil('max_range = "far"', ["APSVisionSense", "max_range", "far"])
	await _spoil("max_rnage = 35.0", ["APSVisionSense", "max_rnage", "no setting"])


func test_a_resource_in_the_wrong_slot_is_named():
	var text := _text_of("soldier").replace('SubResource("vision")', 'SubResource("pain")')
	await one_error(
		["APSProfile.vision", "an APSVisionSense, not an APSPainSense"], _load.bind(text)
	)


func test_a_byte_order_mark_is_refused_by_godot_at_line_1():
	printerr("[expected errors begin]")
	equal(_load(char(0xFEFF) + _text_of("soldier")), null)
	printerr("[expected errors end]")
	var errors: Array = error_log.take()
	check(errors.any(func(error): return ".tres:1 - Parse Error" in error), str(errors))
