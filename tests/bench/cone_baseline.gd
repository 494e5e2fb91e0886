extends MeshInstance3D
## The baseline for APSVisionCone, as a game would write it. It draws the focal cone on the floor:
## cut off by walls, and striped behind low cover.

## Anything this high counts as low cover.
const COVER_HEIGHT := 1.0
## The height above the floor, to avoid z-fighting.
const LIFT := 0.02

@export var perception: APSPerception
@export var rays := 120
## Collision layers that only dim sight, like glass, and so do not clip the cone.
@export_flags_3d_physics var see_through := 0

var _fan := ImmediateMesh.new()
var _query := PhysicsRayQueryParameters3D.new()


func _ready() -> void:
	mesh = _fan
	# Tall grass is an area.
	_query.collide_with_areas = true


# Rays may only be cast during a physics tick when physics has its own thread.
func _physics_process(_delta: float) -> void:
	_fan.clear_surfaces()
	if not visible or perception.profile == null or perception.profile.vision == null:
		return
	var vision := perception.profile.vision
	var half_angle := deg_to_rad(vision.half_angle_deg)
	var max_range := vision.max_range
	_query.collision_mask = vision.occlusion_mask & ~see_through
	var eyes := perception.get_eye_view_point()
	var low := Vector3(eyes.origin.x, COVER_HEIGHT, eyes.origin.z)
	var ahead := -eyes.basis.z.slide(Vector3.UP).normalized()
	var rim: Array[Vector3] = []
	var walls: Array[float] = []
	var covers: Array[float] = []
	for ray in rays + 1:
		rim.append(ahead.rotated(Vector3.UP, half_angle * _across(ray)) * max_range)
		walls.append(_clear_share(eyes.origin, rim[ray]))
		covers.append(minf(walls[ray], _clear_share(low, rim[ray])))

	global_position = Vector3(low.x, LIFT, low.z)
	_fan.surface_begin(Mesh.PRIMITIVE_TRIANGLE_STRIP)
	for ray in rays + 1:
		_add_span(ray, rim[ray], 0.0, covers[ray], Color.WHITE)
	_fan.surface_end()
	_fan.surface_begin(Mesh.PRIMITIVE_TRIANGLE_STRIP)
	for ray in rays + 1:
		_add_span(ray, rim[ray], covers[ray], walls[ray], Color.BLACK)
	_fan.surface_end()


# From -1 at one edge of the cone to 1 at the other.
func _across(ray: int) -> float:
	return 2.0 * ray / rays - 1.0


func _clear_share(from: Vector3, reach: Vector3) -> float:
	_query.from = from
	_query.to = from + reach
	var hit := get_world_3d().direct_space_state.intersect_ray(_query)
	return from.distance_to(hit.position) / reach.length() if hit else 1.0


func _add_span(ray: int, reach: Vector3, near: float, far: float, shade: Color) -> void:
	for share: float in [near, far]:
		_fan.surface_set_color(shade)
		_fan.surface_set_uv(Vector2(share, _across(ray)))
		_fan.surface_add_vertex(reach * share)
