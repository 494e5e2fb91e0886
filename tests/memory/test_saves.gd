extends "res://tests/memory/saved_level.gd"
## Saving and loading, and the files that every later release must still open.

## Never replace what is in this folder. A new format adds its own files beside these.
const GOLDEN := "res://tests/memory/golden/"


func test_a_save_file_loads_in_a_new_process():
	await play_a_while(build())
	var path := "user://state_%d.save" % OS.get_process_id()
	var file := FileAccess.open(path, FileAccess.WRITE)
	file.store_buffer(APS.save_state())
	file.close()
	var arguments := ["--headless", "--path", ProjectSettings.globalize_path("res://")]
	arguments += ["--script", "res://tests/memory/other_process.gd", "--", path]
	var output := []
	equal(OS.execute(OS.get_executable_path(), arguments, output, true), 0, str(output))
	check("11 checks: []" in output[0] and "ERROR" not in output[0], output[0])
	DirAccess.remove_absolute(path)


func test_loading_is_silent_and_play_goes_on():
	var cast := build()
	await play_a_while(cast)
	var bytes := APS.save_state()
	cast[2].position = LAST_SEEN
	APS.ambient_light = 1
	var newcomer := guard({}, Vector3(1, 0, 0))
	await seconds(3)
	var heard := SignalLog.new(cast[1])
	cast[1].state_loaded.connect(func(): check_knowledge(cast))
	cast[2].position.x = -3.5
	equal(APS.load_state(bytes), OK)
	equal(newcomer.get_known_targets(), [])
	await ticks(3)
	equal(heard.entries.map(func(entry): return entry.signal), ["state_loaded"])
	await until_state(cast[1], cast[2], APS.STATE_REMEMBERED)
	near(heard.last("ai_remember").time, 8.0, 0.1)


func test_one_ai_can_be_saved_and_loaded_into_another():
	var cast := build()
	await play_a_while(cast)
	var relief := guard()
	equal(relief.load_state(cast[1].save_state()), OK)
	check_knowledge([cast[0], relief, cast[2]])


func test_a_level_on_its_way_out_can_still_be_saved():
	var cast := build()
	await play_a_while(cast)
	remove_child(cast[2])
	cast[1].get_parent().queue_free()
	var bytes := APS.save_state()
	cast[2].free()
	var thief := player(Vector3(-3.5, 0, -5), {persistent_id = &"thief"})
	var relief := guard({persistent_id = &"patrol"})
	equal(APS.load_state(bytes), OK)
	check_knowledge([cast[0], relief, thief])


func test_missing_actors_are_skipped_with_one_warning():
	var cast := build()
	await play_a_while(cast)
	var bytes := APS.save_state()
	cast[2].free()
	cast[1].get_parent().free()
	await one_error(["thief", "patrol"], func(): equal(APS.load_state(bytes), OK))
	equal([cast[0].get_known_targets(), cast[0].get_place_beliefs().size()], [[], 1])


func test_a_shared_id_is_named():
	for index in 2:
		guard({persistent_id = &"twin"})
	await one_error(["persistent_id", "twin"], APS.save_state)


func test_a_bad_save_gives_an_error_and_changes_nothing():
	var cast := build()
	await play_a_while(cast)
	var good := APS.save_state()
	var edited := func(index: int, value: int):
		var bytes := good.duplicate()
		bytes[index] = value
		return bytes
	var huge := PackedByteArray()
	huge.resize((256 << 20) + 1)
	var saves := {
		"empty": [PackedByteArray(), ERR_INVALID_DATA],
		"cut off": [good.slice(0, 200), ERR_FILE_CORRUPT],
		"corrupted": [edited.call(200, good[200] ^ 1), ERR_FILE_CORRUPT],
		"too large": [huge, ERR_INVALID_DATA],
		"newer": [edited.call(4, 99), ERR_FILE_UNRECOGNIZED],
		"not an APS save": [var_to_bytes({}), ERR_FILE_UNRECOGNIZED],
		"one AI": [cast[1].save_state(), ERR_INVALID_DATA],
	}
	for cause in saves:
		var attempt := func(): equal(APS.load_state(saves[cause][0]), saves[cause][1], cause)
		await one_error(["APS.load_state", cause], attempt)
		check(APS.save_state() == good, cause)


func test_a_pain_made_in_code_is_known_again_by_its_name():
	var ai := with_sense("pain")
	var make := func(): return configure(APSPainType.new(), {resource_name = "Sting"})
	ai.report_pain(make.call(), 0.5)
	var bytes := ai.save_state()
	ai.clear_all_pain()
	ai.load_state(bytes)
	equal(ai.get_pain_level(make.call()), 0.5)


func test_the_golden_save_opens_whole():
	for version in [1, 3]:
		load_and_check(GOLDEN + "version_%d.save" % version)
		await clear_level()


## Every stored value in the file's text must come back from the loaded objects.
func test_the_golden_scene_and_resources_open_whole():
	var files := Array(DirAccess.get_files_at(GOLDEN))
	for file in files.filter(func(file): return file.get_extension() in ["tres", "tscn"]):
		var loaded := load(GOLDEN + file)
		if loaded is PackedScene:
			var level: Node3D = place(loaded.instantiate())
			loaded = PackedScene.new()
			loaded.pack(level)
		var copy: String = "user://golden_%d_%s" % [OS.get_process_id(), file]
		equal(ResourceSaver.save(loaded, copy), OK)
		var kept := _settings_in(copy)
		var stored := _settings_in(GOLDEN + file)
		check(stored.size() >= 4, file)
		kept += _defaults_in(loaded) if loaded is APSProfile else []
		for line in stored:
			check(kept.count(line) >= stored.count(line), "%s lost %s" % [file, line])
		DirAccess.remove_absolute(copy)


func _settings_in(path: String) -> Array:
	var ids := RegEx.create_from_string('Resource\\("[^"]*"\\)')
	var lines := Array(ids.sub(FileAccess.get_file_as_string(path), "Resource", true).split("\n"))
	return lines.filter(func(line): return line and not line.begins_with("["))


## The settings of a profile's senses that are at their defaults, which Godot leaves out of a file.
func _defaults_in(resource: Resource) -> Array:
	var lines := []
	for slot in resource.get_property_list():
		var part: Variant = resource.get(slot.name)
		for it in part.get_property_list() if part is Resource else []:
			var usual: Variant = ClassDB.class_get_property_default_value(part.get_class(), it.name)
			if is_same(part.get(it.name), usual):
				lines.append("%s = %s" % [it.name, var_to_str(part.get(it.name))])
	return lines
