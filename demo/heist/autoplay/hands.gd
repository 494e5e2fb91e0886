extends Node
## Plays the game as a person does, through key, mouse and gamepad events and nothing else.

const Heist := preload("res://demo/heist/heist.gd")

const NEAR := 0.25
## The timeout of every wait, in game seconds.
const PATIENCE := 60.0
const PAD: Dictionary[Key, JoyButton] = {
	KEY_SHIFT: JOY_BUTTON_A,
	KEY_C: JOY_BUTTON_B,
	KEY_E: JOY_BUTTON_X,
	KEY_Q: JOY_BUTTON_RIGHT_SHOULDER,
	KEY_F3: JOY_BUTTON_Y,
	KEY_F5: JOY_BUTTON_DPAD_UP,
	KEY_F9: JOY_BUTTON_DPAD_DOWN,
}

## Whether to press the gamepad's button in place of each key, and steer with its stick.
var uses_pad := false
var has_given_up := false

var _held: Array[Key] = []

@onready var heist: Heist = get_parent()


func _exit_tree() -> void:
	for key: Key in _held.duplicate():
		hold(key, false)
	if uses_pad:
		_steer(Vector3.ZERO)


func hold(key: Key, is_down := true) -> void:
	if (key in _held) == is_down:
		return
	if is_down:
		_held.append(key)
	else:
		_held.erase(key)
	if uses_pad:
		var button := InputEventJoypadButton.new()
		button.button_index = PAD[key]
		button.pressed = is_down
		Input.parse_input_event(button)
	else:
		var stroke := InputEventKey.new()
		stroke.physical_keycode = key
		stroke.pressed = is_down
		Input.parse_input_event(stroke)


func tap(key: Key) -> void:
	for is_down: bool in [true, false]:
		hold(key, is_down)
		await pause(0.05)


## Clicks on a point of the level.
func click(point: Vector3) -> void:
	var pixel := get_viewport().get_camera_3d().unproject_position(point)
	for is_down: bool in [true, false]:
		var button := InputEventMouseButton.new()
		button.button_index = MOUSE_BUTTON_LEFT
		button.position = get_viewport().get_final_transform() * pixel
		button.pressed = is_down
		Input.parse_input_event(button)
		await pause(0.05)


## Tilts the gamepad stick whose horizontal axis is `axis`.
func tilt(axis: JoyAxis, to: Vector2) -> void:
	for index in 2:
		var motion := InputEventJoypadMotion.new()
		motion.axis = (axis + index) as JoyAxis
		motion.axis_value = to[index]
		Input.parse_input_event(motion)


## Walks straight to a point on the ground.
func go(x: float, z: float) -> void:
	await wait_for(_approach.bind(Vector3(x, 0.0, z)))
	_steer(Vector3.ZERO)


func wait_for(condition: Callable) -> void:
	for tick in roundi(PATIENCE * Engine.physics_ticks_per_second):
		if has_given_up or heist.is_over or condition.call():
			return
		await get_tree().physics_frame
	has_given_up = true


func pause(seconds: float) -> void:
	for tick in roundi(seconds * Engine.physics_ticks_per_second):
		await get_tree().physics_frame


func _approach(point: Vector3) -> bool:
	var offset := point - heist.thief.global_position
	_steer(offset.normalized())
	return offset.length() < NEAR


func _steer(way: Vector3) -> void:
	if uses_pad:
		tilt(JOY_AXIS_LEFT_X, Vector2(way.x, way.z))
		return
	var lean := sin(PI / 8.0)
	hold(KEY_A, way.x < -lean)
	hold(KEY_D, way.x > lean)
	hold(KEY_W, way.z < -lean)
	hold(KEY_S, way.z > lean)
