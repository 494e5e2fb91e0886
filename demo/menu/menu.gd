extends Control
## Lists the example rooms, and leads back to the game.

const GROUP := preload("res://demo/menu/group.tscn")
const GAME := "heist/heist.tscn"

## Under each heading, each room's scene under res://demo and the words on its button.
const ROOMS: Dictionary[String, Dictionary] = {
	"Senses":
	{
		"sight/sight_room.tscn": "Sight: a guard and some crates",
		"hearing/hearing_room.tscn": "Hearing: a thrown can",
		"light/light_room.tscn": "Light: a lamp to switch off",
		"smell/smell_room.tscn": "Smell: a dog in the wind",
		"vibration/vibration_room.tscn": "Vibration: a drone that feels the floor",
		"sonar/sonar_room.tscn": "Echolocation: a sonar drone",
		"touch/touch_room.tscn": "Touch: a blind drone",
		"damage/damage_room.tscn": "Damage: a shot from afar",
		"pain/pain_room.tscn": "Pain: a flashbang",
	},
	"Memory":
	{
		"memory/loss_reason_room.tscn": "Loss reason: three ways to vanish",
		"memory/cover_room.tscn": "Cover: round the back of the block",
		"memory/prediction_room.tscn": "Prediction: where your run leads",
		"memory/hiding_place_room.tscn": "Hiding place: found there once",
		"memory/habits_room.tscn": "Habits: your usual way out",
	},
	"Tactics":
	{
		"squad/squad_room.tscn": "Squad: cover, a flank and a gun",
		"firefight/firefight_room.tscn": "Firefight: peeks, near misses and a grenade",
		"house/house_room.tscn": "House: doors, stairs and lockers",
		"party/party_room.tscn": "Party: a uniform and a call to stop",
	},
	"2D":
	{
		"2d/top_down_room.tscn": "Top-down: lamps, patrols and a search",
		"2d/side_on_room.tscn": "Side-on: crates and a lookout",
		"2d/turn_based_room.tscn": "Turn-based: monsters in a maze",
	},
}


func _ready() -> void:
	(%Game as Button).pressed.connect(_open.bind(GAME))
	for heading in ROOMS:
		_add_group(heading)
	(%Groups.get_child(0).get_node(^"Rooms").get_child(0) as Button).grab_focus()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"menu"):
		_open(GAME)


## Every room's scene, in the order of the buttons.
static func list_rooms() -> Array[String]:
	var rooms: Array[String] = []
	for heading in ROOMS:
		rooms.append_array(ROOMS[heading].keys())
	return rooms


func _add_group(heading: String) -> void:
	var group := GROUP.instantiate()
	(group.get_node(^"Heading") as Label).text = heading
	for room: String in ROOMS[heading]:
		var button := Button.new()
		button.text = ROOMS[heading][room]
		button.alignment = HORIZONTAL_ALIGNMENT_LEFT
		button.custom_minimum_size = Vector2(380, 46)
		button.pressed.connect(_open.bind(room))
		group.get_node(^"Rooms").add_child(button)
	%Groups.add_child(group)


func _open(room: String) -> void:
	get_tree().change_scene_to_file("res://demo".path_join(room))
