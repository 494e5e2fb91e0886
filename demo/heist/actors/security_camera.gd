extends Node3D
## A camera that pans from side to side, follows what it notices, and reports what it detects.

const Palette := preload("res://demo/common/look/palette.gd")
const Radio := preload("res://demo/heist/radio.gd")
const VisionCone := preload("res://demo/common/actors/vision_cone.gd")

## Radians to each side.
const SWEEP := 0.75
const SWEEP_TIME := 10.0
const TURN_SPEED := 1.2

@export var radio: Radio

var time := 0.0
var pan := 0.0

@onready var perception: APSPerception = $Head/APSPerception
@onready var _head: Node3D = $Head
@onready var _cone: VisionCone = $VisionCone


func _ready() -> void:
	perception.ai_detect.connect(_on_detect.unbind(3))


func _physics_process(delta: float) -> void:
	time += delta
	var wanted := SWEEP * sin(TAU * time / SWEEP_TIME)
	var color := Palette.CALM
	for target in perception.get_visible_targets():
		var state := perception.get_state(target)
		if state in [APS.STATE_SUSPECTED, APS.STATE_DETECTED, APS.STATE_TRACKED]:
			var offset := to_local(perception.get_last_known_position(target))
			wanted = clampf(atan2(-offset.x, -offset.z), -SWEEP, SWEEP)
			color = Palette.SUSPICIOUS
		if state in [APS.STATE_DETECTED, APS.STATE_TRACKED]:
			color = Palette.ALERT
			radio.call_in(perception, target)
	pan = move_toward(pan, wanted, TURN_SPEED * delta)
	_head.rotation.y = pan
	_cone.set_color(color)


func _on_detect() -> void:
	radio.say(name, "Intruder at the front door.")
