extends "res://demo/common/room.gd"
## A crowd that alarms nobody, a uniform to steal, and guards who call in what they detect.

const PartyGuard := preload("res://demo/party/party_guard.gd")

const ARMS_REACH := 1.7

@onready var _squad: APSSquad = $APSSquad
@onready var _uniform: MeshInstance3D = $Rack/Uniform
@onready var _target: APSTarget = $Player/APSTarget


func _ready() -> void:
	super()
	APS.set_relation(&"staff", &"guests", APS.RELATION_NEUTRAL)


func _exit_tree() -> void:
	APS.reset_conditions()


func _physics_process(_delta: float) -> void:
	# No member of staff sneaks or runs.
	_target.is_suspicious = player.is_crouched or player.velocity.length() > Player.WALK_SPEED + 1.0
	var progress := 0.0
	for guard: PartyGuard in get_tree().get_nodes_in_group(&"staff"):
		progress = maxf(progress, guard.call_time / _squad.call_delay)
	var is_alarmed := _squad.get_alert() >= APS.SQUAD_ALARMED
	_hud.show_gauge("The alarm is out" if is_alarmed else "Call", 1.0 if is_alarmed else progress)


func _act() -> void:
	if _uniform.visible and _is_in_reach(_uniform):
		_uniform.hide()
		_target.disguise_team = &"staff"
		($Player/Figure/Body as MeshInstance3D).material_override = _uniform.material_override
		return
	for guard: PartyGuard in get_tree().get_nodes_in_group(&"staff"):
		if _is_in_reach(guard):
			guard.knock_out()


func _is_in_reach(node: Node3D) -> bool:
	return (node.global_position - player.global_position).slide(Vector3.UP).length() < ARMS_REACH
