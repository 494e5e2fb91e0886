@tool
extends "res://tests/editor/support/editing.gd"
## The words for the 3D view: aiming its camera, and using the mouse in it.

var view: SubViewport = EditorInterface.get_editor_viewport_3d()


func look(from: Vector3, at: Vector3):
	EditorInterface.set_main_screen_editor("3D")
	await frames()
	view.get_camera_3d().look_at_from_position(from, at)
	await frames()


## Takes hold of what is at one point of the world, and moves the mouse to another.
func pull(from: Vector3, to: Vector3):
	_move(from, 0)
	_button(from, MOUSE_BUTTON_LEFT, true)
	for share in [0.5, 1.0]:
		_move(from.lerp(to, share), MOUSE_BUTTON_MASK_LEFT)
		await frames(1)


func drag(from: Vector3, to: Vector3):
	await pull(from, to)
	await release(to)


func release(at: Vector3):
	_button(at, MOUSE_BUTTON_LEFT, false)
	await frames()


## Gives up a drag, with the right button.
func give_up(at: Vector3):
	_button(at, MOUSE_BUTTON_RIGHT, true)
	_button(at, MOUSE_BUTTON_RIGHT, false)
	await release(at)


func _move(at: Vector3, buttons: int):
	var event := InputEventMouseMotion.new()
	event.button_mask = buttons
	_send(event, at)


func _button(at: Vector3, button: MouseButton, is_down: bool):
	var event := InputEventMouseButton.new()
	event.button_index = button
	event.pressed = is_down
	_send(event, at)


func _send(event: InputEventMouse, at: Vector3):
	event.position = view.get_camera_3d().unproject_position(at)
	for control in view.get_parent().get_parent().get_children():
		if control.get_class() == "Control" and control.gui_input.has_connections():
			control.gui_input.emit(event)
