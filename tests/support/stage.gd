extends "res://tests/support/scenario.gd"
## The words that tests build levels from.
##
## Unless a test says otherwise, a guard stands at the origin facing -Z. Guards and players are
## 1.8 m capsules, so eyes and heads are level at 1.62 m and distances along the floor are exact.

const EYE_HEIGHT := 1.62


## A body with a capsule and no APS node.
func body(at := Vector3.ZERO, height := 1.8, parent: Node = self) -> CharacterBody3D:
	var actor := CharacterBody3D.new()
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.3
	capsule.height = height
	add_shape(actor, capsule, Vector3(0, height / 2, 0))
	return place(actor, at, parent)


## A guard's APSPerception. Its actor is its parent.
func guard(settings := {}, at := Vector3.ZERO, parent: Node = self) -> APSPerception:
	return place(configure(APSPerception.new(), settings), Vector3.ZERO, body(at, 1.8, parent))


## A guard with these vision settings, and these profile settings.
func watcher(vision := {}, beliefs := {}) -> APSPerception:
	return guard({profile = profile({vision = configure(APSVisionSense.new(), vision)}, beliefs)})


## A player's body. Its APSTarget is its child "APSTarget".
func player(at := Vector3(0, 0, -5), settings := {}, parent: Node = self) -> CharacterBody3D:
	var actor := body(at, 1.8, parent)
	actor.name = "Player"
	mark(actor, settings)
	return actor


func mark(actor: Node, settings := {}) -> APSTarget:
	var target := APSTarget.new()
	target.name = "APSTarget"
	return place(configure(target, settings), Vector3.ZERO, actor)


func profile(senses: Dictionary, beliefs := {}) -> APSProfile:
	return configure(configure(APSProfile.new(), senses), beliefs)


func sample(offset: Vector3, weight := 1.0, bone_name := &"") -> APSVisibilitySample:
	var settings := {offset = offset, weight = weight, bone_name = bone_name}
	return configure(APSVisibilitySample.new(), settings)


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


func place(node: Node3D, at := Vector3.ZERO, parent: Node = self):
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


## What a sense reads of the target, once it has had time to settle.
func reading(ai: APSPerception, target: Node3D, sense := &"vision") -> float:
	await seconds(1.5)
	return ai.explain(target).get_reading(sense)


## One factor of that reading.
func factor(ai: APSPerception, target: Node3D, key: String, sense := &"vision"):
	await seconds(1.5)
	return ai.explain(target).get_factors(sense).get(key)


func blocker(ai: APSPerception, target: Node3D, sense := &"vision") -> int:
	await seconds(0.5)
	return ai.explain(target).get_blocker(sense)


func until_state(ai: APSPerception, target: Node3D, state: int, limit := 10.0) -> bool:
	return await until(func(): return ai.get_state(target) == state, limit)
