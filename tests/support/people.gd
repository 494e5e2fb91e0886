extends "res://tests/queries/surveying.gd"
## The words for actors as games build them: of any height and origin, rigged, or in a car.

## The bones of a model 1.79 m tall that faces +Z. Its collar bones start beside the spine, and its
## head bone at the base of the skull.
const MANNEQUIN := {
	pelvis = Vector3(0, 0.95, 0),
	spine_03 = Vector3(0, 1.3, 0),
	head = Vector3(0, 1.57, 0),
	clavicle_l = Vector3(0.044, 1.45, 0),
	clavicle_r = Vector3(-0.044, 1.45, 0),
	upperarm_l = Vector3(0.174, 1.44, 0),
	upperarm_r = Vector3(-0.174, 1.44, 0),
}


## A guard with a copy of this preset.
func guard_of(kind: String, at := Vector3.ZERO) -> APSPerception:
	return guard({profile = preset(kind).duplicate(true)}, at)


## A target whose feet are at this point. A centred one has its origin in the middle of its capsule.
func figure(at: Vector3, height := 1.8, is_centred := false) -> CharacterBody3D:
	var actor := body(at, maxf(height, 0.6))
	var capsule: CollisionShape3D = actor.get_child(0)
	configure(capsule.shape, {radius = minf(0.3, height / 2), height = height})
	capsule.position.y = 0.0 if is_centred else height / 2
	actor.position.y += height / 2 if is_centred else 0.0
	mark(actor)
	return actor


## A model that holds a skeleton with these bones.
func model(parent: Node, bones := MANNEQUIN) -> Node3D:
	var skeleton := Skeleton3D.new()
	for bone_name in bones:
		skeleton.set_bone_rest(skeleton.add_bone(bone_name), Transform3D(Basis(), bones[bone_name]))
	skeleton.reset_bone_poses()
	var holder := Node3D.new()
	holder.add_child(skeleton)
	return place(holder, Vector3.ZERO, parent)


func lamp(kind: String, at: Vector3, settings: Dictionary, parent: Node = self) -> Light3D:
	var light: Light3D = configure(ClassDB.instantiate(kind), {shadow_enabled = true})
	return place(configure(light, settings), at, parent)


## A body of this class that stays where it is, with no shapes yet.
func hull(kind: String, at := Vector3.ZERO) -> PhysicsBody3D:
	var made: PhysicsBody3D = ClassDB.instantiate(kind)
	if made is RigidBody3D:
		made.freeze = true
	return place(made, at)


func has_detected(ai: APSPerception, target: Node3D) -> bool:
	return ai.get_state(target) in [APS.STATE_DETECTED, APS.STATE_TRACKED]


## Checks after this many seconds that the AI has detected the target, or has not even suspected it.
func check_noticed(ai: APSPerception, target: Node3D, time: float, expected: bool, what = ""):
	await seconds(time)
	var is_unaware := ai.get_state(target) == APS.STATE_UNDETECTED
	check(
		has_detected(ai, target) if expected else is_unaware, "%s %s" % [what, ai.explain(target)]
	)


func gaze_of(ai: APSPerception) -> Vector3:
	return -ai.get_eye_view_point().basis.z


## Whether a real AI at one point, looking at the other, sees a figure of this height there.
func real_ai_sees(kind: APSProfile, from: Vector3, to: Vector3, height: float) -> bool:
	var ai := guard({profile = kind}, from)
	ai.get_parent().look_at(Vector3(to.x, from.y, to.z))
	var other := figure(to, height)
	other.rotation.y = random.randf() * TAU
	await seconds(0.25)
	var is_seen := ai.can_see(other)
	ai.get_parent().free()
	other.free()
	return is_seen
