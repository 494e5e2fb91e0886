@tool
extends "res://tests/editor/support/viewing.gd"
## What the gizmos are drawn from, and that they can be clicked.


func test_the_eyes_follow_shapes_parents_and_sockets():
	guard()
	body(Vector3(5, 0, 0), 1.0).name = "Dog"
	var level := await edit()
	var ai: APSPerception = level.find_child("APSPerception")
	near(ai.get_eye_view_point().origin, Vector3(0, EYE_HEIGHT, 0))
	ai.reparent(level.get_node("Dog"), false)
	near(ai.get_eye_view_point().origin, Vector3(5, 0.9, 0))

	var skeleton: Skeleton3D = place(Skeleton3D.new(), Vector3.ZERO, ai.get_parent())
	skeleton.set_bone_pose_position(skeleton.add_bone("Head"), Vector3(0, 0.7, -0.4))
	ai.eye_socket = skeleton
	ai.eye_socket_name = &"He"
	await frames()
	near(ai.get_eye_view_point().origin, Vector3(5, 0.9, 0), 0.005, "half typed:")
	ai.eye_socket_name = &"Head"
	near(ai.get_eye_view_point().origin, Vector3(5, 0.7, -0.4))


func test_the_eyes_turn_at_once_whatever_their_turn_rate():
	guard({eye_turn_rate_deg_per_sec = 10})
	var ai: APSPerception = (await edit()).find_child("APSPerception")
	ai.get_parent().rotation_degrees.y = 90
	near(-ai.get_eye_view_point().basis.z, Vector3.LEFT)


func test_sample_points_fit_the_shape_or_the_samples():
	player()
	var target: APSTarget = (await edit()).find_child("APSTarget")
	equal(target._get_sample_points().size(), 5)
	near(target._get_sample_points()[0], Vector3(0, EYE_HEIGHT, -5))
	target.visibility_samples = [sample(Vector3(1, 2, 3))]
	equal(target._get_sample_points(), PackedVector3Array([Vector3(1, 2, -2)]))


func test_a_click_on_a_gizmo_selects_its_node():
	guard()
	volume(Vector3(-4, 0, 0), {radius = 1})
	configure(place(APSCoverPoint.new(), Vector3(3, 0, 0)), {quality = APS.COVER_HIGH})
	place(Marker3D.new(), Vector3(2, 0, 0), place(APSSmartObject.new(), Vector3(0, 0, 3)))
	place(APSHidingSpot.new(), Vector3(5, 0, 3))
	await edit()
	await look(Vector3(2, 6, 9), Vector3.ZERO)
	var spots := {
		APSPerception = Vector3(0, EYE_HEIGHT, -0.7),
		APSEnvironment = Vector3(-5, 0, 0),
		APSCoverPoint = Vector3(3, 1.8, -0.35),
		APSSmartObject = Vector3(1, 0, 3),
		APSHidingSpot = Vector3(5, 0.02, 2.4),
	}
	for kind in spots:
		EditorInterface.get_selection().clear()
		await frames()
		await drag(spots[kind], spots[kind])
		equal(
			EditorInterface.get_selection().get_selected_nodes(), edited().find_children("*", kind)
		)


func test_odd_settings_draw_without_an_error():
	watcher({max_range = 0, keyhole_vision = true, enable_peripheral_cone = true})
	watcher({half_angle_deg = 0, enable_rear_motion_cone = true, rear_motion_half_angle_deg = 180})
	guard(
		{profile = profile({custom_senses = [null, APSCustomSense.new()] as Array[APSCustomSense]})}
	)
	with_sense("echolocation", {directional = true})
	player(Vector3.ZERO, {visibility_samples = [null] as Array[APSVisibilitySample]})
	volume(Vector3.ZERO, {radius = 0, override_wind = true, wind_direction = Vector3.ZERO})
	volume(Vector3.ZERO, {override_wind = true, wind_direction = Vector3.UP})
	for node in (await edit()).find_children("APS*"):
		await select(node)
		equal(node.get_gizmos().size(), 1)
