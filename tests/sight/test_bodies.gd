extends "res://tests/support/stage.gd"
## Where the eyes are, and where the points on a target are.


class Croucher:
	extends CharacterBody3D

	var stance = APS.STANCE_STANDING

	func get_aps_stance():
		return stance


## Stands in for look-at and IK, whose work lasts only while the skeleton updates.
class Turner:
	extends SkeletonModifier3D

	func _process_modification_with_delta(_delta):
		get_skeleton().set_bone_pose_rotation(0, Quaternion(Vector3.UP, PI / 2))


func _skeleton(actor: Node3D, bones: Dictionary, rest := Basis()) -> Skeleton3D:
	var skeleton := Skeleton3D.new()
	for bone_name in bones:
		skeleton.set_bone_rest(skeleton.add_bone(bone_name), Transform3D(rest, bones[bone_name]))
	skeleton.reset_bone_poses()
	return place(skeleton, Vector3.ZERO, actor)


func _facing(ai: APSPerception) -> Vector3:
	return -ai.get_eye_view_point().basis.z


func test_eyes_rise_only_when_left_at_the_origin():
	var ai := guard({}, Vector3(1, 0, 2))
	near(ai.get_eye_view_point().origin, Vector3(1, EYE_HEIGHT, 2))
	ai.eye_height_offset = 0.5
	near(ai.get_eye_view_point().origin, Vector3(1, 0.5, 2))
	ai.eye_height_offset = 0
	ai.position.y = 1
	near(ai.get_eye_view_point().origin, Vector3(1, 1, 2))


func test_control_direction():
	var ai := guard({eye_direction_mode = APS.EYE_CONTROL_ROTATION})
	var thief := player(bearing(10, 90))
	near(_facing(ai), Vector3.FORWARD)
	ai.control_direction = Vector3(3, 0, 0)
	near(await reading(ai, thief), 0.75)


func test_a_node_as_socket():
	var ai := guard()
	var head: Node3D = place(Node3D.new(), Vector3(0, 1.2, 0), ai.get_parent())
	head.rotation_degrees.y = -90
	ai.eye_socket = head
	near(ai.get_eye_view_point().origin, head.position)
	near(_facing(ai), Vector3.FORWARD)
	ai.eye_direction_mode = APS.EYE_SOCKET_ROTATION
	near(_facing(ai), Vector3.RIGHT)
	ai.eye_socket_alignment = APS.ALIGN_POSITIVE_Z
	near(_facing(ai), Vector3.LEFT)
	ai.eye_socket_alignment = APS.ALIGN_AUTOMATIC
	configure(ai, {eye_direction_mode = APS.EYE_BLENDED, eye_socket_rotation_weight = 1.0 / 3})
	near(_facing(ai), bearing(1, 30))
	ai.use_eye_socket = false
	near(ai.get_eye_view_point().origin, Vector3(0, EYE_HEIGHT, 0))
	head.free()
	near(_facing(ai), Vector3.FORWARD)
	equal(ai.eye_socket, null)


func test_a_bone_faces_forward_at_rest_whatever_its_axes():
	var ai := guard({eye_direction_mode = APS.EYE_SOCKET_ROTATION, eye_socket_name = &"Head"})
	var rest := Basis.from_euler(Vector3(0.4, 1.3, 2.0))
	var skeleton := _skeleton(ai.get_parent(), {Head = Vector3(0, 1.5, 0)}, rest)
	skeleton.rotation_degrees.y = 180
	ai.eye_socket = skeleton
	near(ai.get_eye_view_point().origin, Vector3(0, 1.5, 0))
	near(_facing(ai), Vector3.FORWARD)
	skeleton.set_bone_pose_rotation(0, Quaternion(Vector3.UP, PI / 2) * Quaternion(rest))
	await ticks(2)
	near(_facing(ai), Vector3.LEFT)
	var attachment: Node3D = place(BoneAttachment3D.new(), Vector3.ZERO, skeleton)
	attachment.bone_name = "Head"
	ai.eye_socket = attachment
	await ticks(2)
	near(_facing(ai), Vector3.LEFT)


func test_eyes_follow_a_skeleton_modifier():
	var ai := guard({eye_direction_mode = APS.EYE_SOCKET_ROTATION, eye_socket_name = &"Head"})
	ai.eye_socket = _skeleton(ai.get_parent(), {Head = Vector3(0, EYE_HEIGHT, 0)})
	place(Turner.new(), Vector3.ZERO, ai.eye_socket)
	near(await reading(ai, player(bearing(10, -90))), 0.75)


func test_eyes_turn_no_faster_than_their_rate():
	var ai := guard({eye_turn_rate_deg_per_sec = 60})
	var thief := player(bearing(10, 120))
	await seconds(0.2)
	ai.get_parent().rotation_degrees.y = -120
	await seconds(0.5)
	near(_facing(ai), bearing(1, 30), 0.02)
	equal(ai.can_see(thief), false)
	await seconds(0.3)
	near(await reading(ai, thief), 0.75)


func test_default_points_follow_the_capsule_as_it_shrinks():
	var ai := guard()
	var thief := player()
	wall(Vector3(0, 0, -4.5), Vector3(4, 1.55, 0.2))
	near(await factor(ai, thief, "exposure"), 1 / 3.8)
	thief.get_child(0).shape.height = 1.1
	thief.get_child(0).position.y = 0.55
	equal(await blocker(ai, thief), APS.BLOCKER_OCCLUDED)


func test_default_points_follow_humanoid_bones():
	var ai := guard()
	var thief := player()
	wall(Vector3(0, 0, -4.5), Vector3(1, 3, 0.2))
	equal(await blocker(ai, thief), APS.BLOCKER_OCCLUDED)
	var skeleton := _skeleton(thief, {mixamorig_Hips = Vector3.UP, mixamorig_Head = Vector3.UP})
	equal(await blocker(ai, thief), APS.BLOCKER_OCCLUDED)
	skeleton.set_bone_pose_position(1, Vector3(1, 1.5, 0))
	near(await factor(ai, thief, "exposure"), 1 / 3.8)


func test_own_samples_follow_bones_or_fall_back_on_their_offset():
	var ai := guard()
	var samples := [sample(Vector3.UP, 3, &"Tail"), sample(Vector3(2, 1, 0), 1, &"Missing")]
	var thief := player(Vector3(0, 0, -5), {visibility_samples = samples})
	wall(Vector3(0, 0, -4.5), Vector3(1, 3, 0.2))
	near(await factor(ai, thief, "exposure"), 0.25)
	_skeleton(thief, {Tail = Vector3(-2, 1, 0)})
	near(await factor(ai, thief, "exposure"), 1.0)
	thief.get_node("APSTarget").visibility_samples.append(sample(Vector3.UP, 4))
	near(await factor(ai, thief, "exposure"), 0.5)


func test_a_shapeless_target_is_as_tall_as_its_stance():
	var ai := guard()
	var heard := SignalLog.new(ai)
	var target := mark(place(Node3D.new(), Vector3(0, 0, -2)))
	var heights := {APS.STANCE_AUTO: 1.8, APS.STANCE_CROUCHED: 1.1, APS.STANCE_PRONE: 0.4}
	for stance in heights:
		target.stance = stance
		await seconds(0.3)
		near(heard.last("ai_see").distance, Vector2(2, EYE_HEIGHT - 0.9 * heights[stance]).length())


func test_the_stance_rule_asks_the_actor():
	var ai := watcher({min_visible_points_crouched = 2})
	var thief: Croucher = place(Croucher.new(), Vector3(0, 0, -5))
	add_box(thief, Vector3(0, 0.9, 0), Vector3(0.6, 1.8, 0.6))
	var target := mark(thief)
	wall(Vector3(0, 0, -4.5), Vector3(4, 1.55, 0.2))
	equal(await blocker(ai, thief), APS.BLOCKER_NONE)
	thief.stance = APS.STANCE_CROUCHED
	equal(await blocker(ai, thief), APS.BLOCKER_TOO_LITTLE_SHOWS)
	target.stance = APS.STANCE_STANDING
	equal(await blocker(ai, thief), APS.BLOCKER_NONE)


func test_a_bad_stance_gives_one_error_and_counts_as_standing():
	var ai := guard()
	var thief: Croucher = place(Croucher.new(), Vector3(0, 0, -5))
	mark(thief)
	for stance in ["low", 17, null]:
		thief.stance = stance
		await one_error(["get_aps_stance", "APS.STANCE_"], seconds.bind(0.5))
		check(ai.can_see(thief))
		thief.stance = APS.STANCE_AUTO
		await ticks(1)


func test_bare_targets_take_the_observers_points():
	var ai := watcher({sample_count = 2})
	var grouped := body(Vector3(-1, 0, -5))
	var registered := body(Vector3(1, 0, -5))
	wall(Vector3(0, 0, -4.5), Vector3(4, 1.55, 0.2))
	await seconds(0.5)
	equal(ai.get_visible_targets(), [])
	grouped.add_to_group(&"aps_targets")
	APS.register_target(registered)
	near(await factor(ai, grouped, "exposure"), 1 / 1.9)
	ai.profile.vision.default_visibility_samples = [sample(Vector3(0, 2, 0))]
	near(await factor(ai, registered, "exposure"), 1.0)
	grouped.remove_from_group(&"aps_targets")
	APS.unregister_target(registered)
	await seconds(0.2)
	equal(ai.get_known_targets(), [])
