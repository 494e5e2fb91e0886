extends "res://tests/support/scenario.gd"
## The words for a test's plain Godot parts: walls, bodies, places and movement.

const EYE_HEIGHT := 1.62


## A body with a capsule and no APS node.
func body(at := Vector3.ZERO, height := 1.8, parent: Node = self) -> CharacterBody3D:
	var actor := CharacterBody3D.new()
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.3
	capsule.height = height
	add_shape(actor, capsule, Vector3(0, height / 2, 0))
	return place(actor, at, parent)


## A curve through these points, in straight lines.
func curve(points: Array) -> Curve:
	var made := Curve.new()
	made.max_domain = points.back().x
	made.max_value = 10
	for point in points:
		made.add_point(point, 0, 0, Curve.TANGENT_LINEAR, Curve.TANGENT_LINEAR)
	return made


## A box that stands on the floor at this point.
func wall(at := Vector3(0, 0, -3), size := Vector3(4, 3, 0.2), group := &"") -> StaticBody3D:
	var solid := StaticBody3D.new()
	solid.name = "Wall"
	if group:
		solid.add_to_group(group)
	add_box(solid, Vector3(0, size.y / 2, 0), size)
	return place(solid, at)


func add_box(collider: CollisionObject3D, at: Vector3, size: Vector3) -> CollisionShape3D:
	var box := BoxShape3D.new()
	box.size = size
	return add_shape(collider, box, at)


func add_shape(collider: CollisionObject3D, shape: Shape3D, at: Vector3) -> CollisionShape3D:
	var holder := CollisionShape3D.new()
	holder.shape = shape
	return place(holder, at, collider)


func place(node: Node, at = Vector3.ZERO, parent: Node = self):
	node.position = at
	parent.add_child(node, true)
	return node


func configure(object: Object, settings: Dictionary):
	for key in settings:
		if not key in object:
			check(false, "%s has no %s" % [object.get_class(), key])
		object.set(key, settings[key])
	return object


## The point on the floor this far away and this many degrees to the right of -Z.
func bearing(distance: float, degrees: float) -> Vector3:
	return Vector3.FORWARD.rotated(Vector3.UP, deg_to_rad(-degrees)) * distance


## Moves a node at this velocity, a step each tick.
func glide(node: Node3D, velocity: Vector3, time: float):
	for tick in roundi(time * Engine.physics_ticks_per_second):
		node.position += velocity / Engine.physics_ticks_per_second
		await ticks(1)


## Where a player must stand for its middle to be this far straight ahead of the guard's eyes.
func level_with_eyes(distance: float) -> Vector3:
	return Vector3(0, EYE_HEIGHT - 0.9, -distance)


## The point this far straight ahead of the guard's ears.
func ahead(distance: float) -> Vector3:
	return Vector3(0, EYE_HEIGHT, -distance)


func ground(group := &"") -> StaticBody3D:
	return wall(Vector3(0, -1, 0), Vector3(200, 1, 200), group)


## Walks a character with move_and_slide.
func walk(character: CharacterBody3D, velocity: Vector3, time: float):
	for tick in roundi(time * Engine.physics_ticks_per_second):
		await get_tree().physics_frame
		character.velocity = velocity
		character.move_and_slide()
	await ticks(1)


## A ball of 1 kg that does not fall.
func ball(at: Vector3, velocity := Vector3.ZERO) -> RigidBody3D:
	var settings := {gravity_scale = 0, linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE}
	var thing: RigidBody3D = configure(RigidBody3D.new(), settings)
	add_shape(thing, configure(SphereShape3D.new(), {radius = 0.1}), Vector3.ZERO)
	thing.linear_velocity = velocity
	return place(thing, at)
