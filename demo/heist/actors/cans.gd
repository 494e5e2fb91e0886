extends "res://demo/common/actors/thrower.gd"
## Throwable cans, aimed with the mouse, the right stick, or else the player's facing direction.

const Palette := preload("res://demo/common/look/palette.gd")
const Ripple := preload("res://demo/common/marks/ripple.gd")
const Sentry := preload("res://demo/heist/actors/sentry.gd")
const CLATTER: APSSoundType = preload("res://demo/heist/senses/clatter.tres")

const LONGEST_THROW := 10.0
## A can's damage. 100 gives full confidence in the attacker, so this is enough to be detected.
const DAMAGE := 40.0

var left := 5

var _pointer := Vector2.INF


func _ready() -> void:
	landed.connect(_on_landed)
	struck.connect(_on_struck)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouse:
		_pointer = (event as InputEventMouse).position
	elif event is InputEventJoypadButton or _stick() != Vector2.ZERO:
		_pointer = Vector2.INF
	if event.is_action_pressed(&"throw") and left > 0:
		left -= 1
		throw()


func get_aim() -> Vector3:
	var stick := _stick()
	if stick != Vector2.ZERO:
		return Vector3(stick.x, 0.0, stick.y) * LONGEST_THROW
	if not _pointer.is_finite():
		return super()
	var camera := get_viewport().get_camera_3d()
	var ray := camera.project_ray_normal(_pointer)
	var ground: Variant = Plane.PLANE_XZ.intersects_ray(camera.global_position, ray)
	if ground == null:
		return super()
	return (ground as Vector3 - global_position).limit_length(LONGEST_THROW)


## Removes the cans that are in the air or on the ground.
func clear_away() -> void:
	for can in find_children("*", "RigidBody3D", false, false):
		can.queue_free()


func _stick() -> Vector2:
	return Input.get_vector(&"aim_left", &"aim_right", &"aim_up", &"aim_down")


# The sound has no source, so the guards learn of a place and not of the player.
func _on_landed(where: Vector3) -> void:
	APS.emit_sound_at_location(where, CLATTER)
	Ripple.spread(self, where, CLATTER.max_range, Palette.SUSPICIOUS)


func _on_struck(body: Node) -> void:
	if body is Sentry:
		(body as Sentry).perception.report_damage(_player, DAMAGE, &"can")
