extends Node3D
## Guests who drift about. Each is a target of a neutral team, so guards see them and do not care.

const GUEST := preload("res://demo/party/guest.tscn")
const COATS: Array[Color] = [Color("b9a58a"), Color("a88aa3"), Color("8f9c86"), Color("c2927f")]
const GOLDEN_ANGLE := 2.4

@export var count := 18
## How far the crowd reaches along X and Z, in metres.
@export var reach := Vector2(4.5, 3.2)

var _time := 0.0


func _ready() -> void:
	for index in count:
		var guest := GUEST.instantiate()
		var coat := StandardMaterial3D.new()
		coat.albedo_color = COATS[index % COATS.size()]
		(guest.get_node(^"Body") as MeshInstance3D).material_override = coat
		add_child(guest, true)
	_physics_process(0.0)


func _physics_process(delta: float) -> void:
	_time += delta
	for index in count:
		var home := Vector2.from_angle(index * GOLDEN_ANGLE) * sqrt((index + 0.5) / count) * reach
		var at := home + 0.3 * Vector2.from_angle(index + 0.5 * _time)
		(get_child(index) as Node3D).position = Vector3(at.x, 0.0, at.y)
