extends "res://demo/common/room.gd"
## The guard's profile has use_scene_lights, so an ordinary lamp decides how well it sees.

const NIGHT := 0.02
const ARMS_REACH := 1.5

@onready var _lamp: OmniLight3D = $Lamp
@onready var _switch: Node3D = $Switch
@onready var _gem: StandardMaterial3D = ($Player/Gem as MeshInstance3D).material_override


func _ready() -> void:
	super()
	APS.ambient_light = NIGHT
	# At full opacity the cone would look like lamplight.
	($Guard/VisionCone as APSVisionCone).calm_color.a = 0.35


# APS keeps its conditions after the scene that set them is gone.
func _exit_tree() -> void:
	APS.reset_conditions()


func _process(_delta: float) -> void:
	var light := APS.get_light_level_at(player.global_position + Vector3.UP)
	_gem.albedo_color = Palette.CALM.darkened(0.7).lerp(Palette.SUSPICIOUS, light)
	_hud.show_gauge("Light on you", light)


func _act() -> void:
	if player.global_position.distance_to(_switch.global_position) < ARMS_REACH:
		_lamp.visible = not _lamp.visible
