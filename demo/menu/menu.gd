extends Control
## Lists the rooms. With no display, it goes straight to the first, which then plays itself.

const Autopilot := preload("res://demo/common/autopilot/autopilot.gd")

## Each room's scene under res://demo, and the words on its button.
const ROOMS: Dictionary[String, String] = {
	"sight/sight_room.tscn": "Sight: a guard and some crates",
	"hearing/hearing_room.tscn": "Hearing: a thrown can",
	"light/light_room.tscn": "Light: a lamp to switch off",
	"smell/smell_room.tscn": "Smell: a dog in the wind",
	"vibration/vibration_room.tscn": "Vibration: a drone that feels the floor",
	"sonar/sonar_room.tscn": "Echolocation: a sonar drone",
	"touch/touch_room.tscn": "Touch: a blind drone",
	"damage/damage_room.tscn": "Damage: a shot from afar",
	"pain/pain_room.tscn": "Pain: a flashbang",
}


func _ready() -> void:
	if Autopilot.is_needed(get_tree()):
		_open.call_deferred(ROOMS.keys()[0])
		return
	for room in ROOMS:
		var button := Button.new()
		button.text = ROOMS[room]
		button.alignment = HORIZONTAL_ALIGNMENT_LEFT
		button.custom_minimum_size = Vector2(380, 56)
		button.pressed.connect(_open.bind(room))
		%Rooms.add_child(button)
	(%Rooms.get_child(0) as Button).grab_focus()


func _open(room: String) -> void:
	get_tree().change_scene_to_file("res://demo".path_join(room))
