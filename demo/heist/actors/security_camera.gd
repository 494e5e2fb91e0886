extends Node3D
## A camera that pans from side to side, and follows what it notices. Its squad does the rest.

## Radians to each side.
const SWEEP := 0.75
const SWEEP_TIME := 10.0
const TURN_SPEED := 1.2

var time := 0.0
var pan := 0.0

@onready var perception: APSPerception = $Head/APSPerception
@onready var _head: Node3D = $Head


func _ready() -> void:
	perception.ai_detect.connect(_on_detect)


func _physics_process(delta: float) -> void:
	time += delta
	var wanted := SWEEP * sin(TAU * time / SWEEP_TIME)
	for target in perception.get_visible_targets():
		var state := perception.get_state(target)
		if state in [APS.STATE_SUSPECTED, APS.STATE_DETECTED, APS.STATE_TRACKED]:
			var offset := to_local(perception.get_last_known_position(target))
			wanted = clampf(atan2(-offset.x, -offset.z), -SWEEP, SWEEP)
	pan = move_toward(pan, wanted, TURN_SPEED * delta)
	_head.rotation.y = pan


func _on_detect(_target: Node3D, _threat: APS.Threat, sense: StringName) -> void:
	if sense == &"vision":
		get_tree().call_group(&"heist", &"overhear", name, "Intruder at the front door.")
