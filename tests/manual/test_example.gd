extends "res://tests/support/scenario.gd"
## Plays the first scenes that come in the zip, as their README says.


func test_the_guard_spots_a_player_who_leaves_the_wall_and_loses_one_who_goes_back():
	for dimension in ["3d", "2d"]:
		var level: Node = (
			load("res://addons/aps/example/first_guard_%s.tscn" % dimension).instantiate()
		)
		add_child(level)
		var speech: Label = level.get_node("Text/Speech")
		await seconds(1.5)
		check(speech.text.begins_with("Walk"), speech.text)
		await _walk(&"ui_up")
		await until(func(): return speech.text == "Spotted Player by vision!")
		await _walk(&"ui_down")
		await until(func(): return speech.text != "Spotted Player by vision!")
		equal(speech.text, "Where did Player go?")
		await clear_level()


func test_the_guard_copes_with_a_player_who_is_freed():
	for dimension in ["3d", "2d"]:
		var level: Node = (
			load("res://addons/aps/example/first_guard_%s.tscn" % dimension).instantiate()
		)
		add_child(level)
		var speech: Label = level.get_node("Text/Speech")
		await seconds(1.5)
		await _walk(&"ui_up")
		await until(func(): return speech.text == "Spotted Player by vision!")
		level.get_node("Player").free()
		await seconds(0.5)
		equal(speech.text, "Nobody is there.")
		await clear_level()


func _walk(action: StringName):
	Input.action_press(action)
	await seconds(1.1)
	Input.action_release(action)
