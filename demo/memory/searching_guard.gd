extends "res://demo/sight/guard.gd"
## A guard that stays in place while it perceives the player, then plans where to look. Each memory
## room's guard extends this script and overrides _plan_search.

const Plan := preload("res://demo/memory/plan.gd")

const KNEE := Vector3(0.0, 0.5, 0.0)
## Metres to keep from a wall or a piece of cover.
const ELBOW_ROOM := 0.8

## The current search plan, or null.
var plan: Plan


## The path that the guard will walk from here to the plan's spot.
func get_planned_path() -> PackedVector3Array:
	var map := get_world_3d().navigation_map
	return NavigationServer3D.map_get_path(map, global_position, plan.spot, true)


# Takes the arguments of ai_lost. This default plan uses only the last known position.
func _plan_search(_lost: Node3D, last_known: Vector3, _predicted: Vector3, _cover: Node) -> Plan:
	return Plan.new(last_known, "I'll start where I lost you.")


# The player cannot run through walls, so a straight-line guess ends at the first wall.
func _stop_short_of_walls(from: Vector3, to: Vector3) -> Vector3:
	var walls := perception.profile.vision.occlusion_mask
	var ray := PhysicsRayQueryParameters3D.create(from + KNEE, to + KNEE, walls)
	var hit := get_world_3d().direct_space_state.intersect_ray(ray)
	if hit.is_empty():
		return to
	var wall: Vector3 = hit.position
	return (wall - KNEE).move_toward(from, ELBOW_ROOM)


func _keep_watch() -> void:
	plan = null
	super()


# The guard does not chase: it would stay close to the player, and there would be no search to show.
func _on_detect(target: Node3D, _threat: APS.Threat, _sense: StringName) -> void:
	_target = target
	plan = null
	_begin(Task.WATCH, "!", Palette.ALERT)


func _on_lost(lost: Node3D, last_known: Vector3, predicted: Vector3, cover: Node) -> void:
	if lost == null:
		_on_forget(lost)
		return
	plan = _plan_search(lost, last_known, predicted, cover)
	# A guess may be inside a prop, so it moves to the nearest point on the navmesh.
	var walkable := NavigationServer3D.map_get_closest_point(
		get_world_3d().navigation_map, plan.spot
	)
	plan.spot = Vector3(walkable.x, global_position.y, walkable.z)
	super(lost, plan.spot, predicted, cover)
