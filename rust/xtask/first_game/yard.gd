extends NavigationRegion3D
## Plays the intruder: makes a noise behind the wall, slips away when seen, and shoots when found.

const Guard := preload("res://guard.gd")
const NOISE: APSSoundType = preload("res://addons/aps/presets/sounds/thrown_object.tres")

const HIDING_PLACE := Vector3(2.0, 0.0, 0.0)
const CHEST := Vector3(0.0, 0.6, 0.0)

@onready var guard: Guard = $Guard
@onready var player: Node3D = $Player


func _ready() -> void:
	bake_navigation_mesh(false)
	await get_tree().create_timer(1.0).timeout
	APS.emit_sound(player, NOISE)
	await _until_task(APS.TASK_CHASE)
	player.position = HIDING_PLACE
	await _until_task(APS.TASK_SEARCH)
	await _until_task(APS.TASK_CHASE)
	guard.perception.report_damage(player, 25.0)
	await guard.cover_query.query_finished
	await guard.brain.arrived
	print("Hidden behind cover" if _is_wall_between() else "In the open")
	get_tree().quit()


func _until_task(task: APS.Task) -> void:
	while guard.brain.get_task() != task:
		await guard.brain.task_changed


func _is_wall_between() -> bool:
	var ray := PhysicsRayQueryParameters3D.create(player.position + CHEST, guard.position + CHEST)
	return get_world_3d().direct_space_state.intersect_ray(ray).get("collider") == $Wall
