extends "res://tests/support/scenario.gd"
## Goes in and out of the demo's rooms with each kind of device.

const Menu := preload("res://demo/menu/menu.gd")


func test_every_room_is_listed():
	for folder in DirAccess.get_directories_at("res://demo"):
		for file in DirAccess.get_files_at("res://demo/" + folder):
			if file.ends_with("_room.tscn"):
				check(folder.path_join(file) in Menu.list_rooms(), file + " is listed")


func test_enter_opens_each_room_and_escape_returns():
	await _open_menu()
	for index in Menu.list_rooms().size():
		_button(index).grab_focus()
		await _press(InputEventKey.new(), {keycode = KEY_ENTER})
		_check_in_room(index)
		await _press(InputEventKey.new(), {physical_keycode = KEY_ESCAPE})
		check(get_tree().current_scene is Menu, "back at the menu")


func test_a_gamepad_chooses_opens_and_returns():
	await _open_menu()
	await _press(InputEventJoypadButton.new(), {button_index = JOY_BUTTON_DPAD_RIGHT})
	await _press(InputEventJoypadButton.new(), {button_index = JOY_BUTTON_A})
	_check_in_room(1)
	await _press(InputEventJoypadButton.new(), {button_index = JOY_BUTTON_BACK})
	check(get_tree().current_scene is Menu, "back at the menu")


func test_the_pad_moves_down_from_one_group_to_the_next():
	await _open_menu()
	var first_of_next: int = Menu.ROOMS.Senses.size()
	for row in ceili(first_of_next / 3.0):
		await _press(InputEventJoypadButton.new(), {button_index = JOY_BUTTON_DPAD_DOWN})
	check(_button(first_of_next).has_focus(), "the first memory room has the focus")


func test_a_click_opens_a_room():
	await _open_menu()
	var at := get_viewport().get_final_transform() * _button(4).get_global_rect().get_center()
	await _press(InputEventMouseButton.new(), {button_index = MOUSE_BUTTON_LEFT, position = at})
	_check_in_room(4)


func test_the_game_leads_to_the_menu_and_back():
	var game: String = ProjectSettings.get_setting("application/run/main_scene")
	get_tree().change_scene_to_file(game)
	await ticks(3)
	await _press(InputEventKey.new(), {physical_keycode = KEY_ESCAPE})
	check(get_tree().current_scene is Menu, "at the menu")
	equal(APS.ambient_light, 1.0, "the night stays behind:")
	await _press(InputEventKey.new(), {physical_keycode = KEY_ESCAPE})
	equal(get_tree().current_scene.scene_file_path, game)
	await _press(InputEventJoypadButton.new(), {button_index = JOY_BUTTON_BACK})
	_button(-1).grab_focus()
	await _press(InputEventJoypadButton.new(), {button_index = JOY_BUTTON_A})
	equal(get_tree().current_scene.scene_file_path, game)


func test_the_game_restarts_from_its_ending():
	get_tree().change_scene_to_file(ProjectSettings.get_setting("application/run/main_scene"))
	await ticks(3)
	get_tree().current_scene.loot.is_taken = true
	await until(func(): return get_tree().paused)
	await _press(InputEventKey.new(), {physical_keycode = KEY_R})
	var game := get_tree().current_scene
	equal([get_tree().paused, game.loot.is_taken], [false, false])
	near(APS.ambient_light, game.MOONLIGHT)


func _open_menu():
	get_tree().change_scene_to_file("res://demo/menu/menu.tscn")
	await ticks(3)


func _button(index: int) -> Button:
	return get_tree().current_scene.find_children("*", "Button", true, false)[index]


func _check_in_room(index: int):
	equal(get_tree().current_scene.scene_file_path, "res://demo/" + Menu.list_rooms()[index])


func _press(event: InputEvent, properties: Dictionary):
	for property in properties:
		event.set(property, properties[property])
	for pressed in [true, false]:
		event = event.duplicate()
		event.pressed = pressed
		Input.parse_input_event(event)
		await ticks(3)
