extends "res://tests/queries/asking.gd"
## Settings that do not apply are hidden, and still stored.

const CONTEXTLESS := ["CoverQuality", "Unclaimed", "Light"]
const TESTS := [
	"Distance", "Direction", "CoverFacing", "LineOfSight", "ReachableApprox", "PathLength", "Custom"
]


func _shown(object: Object) -> Array:
	var shown := object.get_property_list().filter(
		func(it): return it.usage & PROPERTY_USAGE_EDITOR
	)
	return shown.map(func(it): return it.name)


## The change must bring exactly these settings and take exactly those, with one refresh.
func _expect(object: Object, setting: String, value, come: Array, go := []):
	var refreshes := []
	object.property_list_changed.connect(func(): refreshes.append(true))
	var before := _shown(object)
	object.set(setting, value)
	object.set(setting, value)
	var after := _shown(object)
	equal(after.filter(func(it): return it not in before), come, setting + " brings:")
	equal(before.filter(func(it): return it not in after), go, setting + " takes:")
	equal(refreshes.size(), 1, setting + " refreshes:")


func test_a_sense_shows_what_is_switched_on():
	var vision := APSVisionSense.new()
	var keyhole := ["keyhole_near_angle", "keyhole_near_distance", "keyhole_far_angle"]
	_expect(vision, "keyhole_vision", true, keyhole, ["half_angle_deg"])
	_expect(vision, "use_separate_vertical_fov", true, ["vertical_half_angle_deg"])
	var cone := ["half_angle_deg", "confidence_scale", "range_scale"]
	_expect(vision, "enable_peripheral_cone", true, cone.map(func(it): return "peripheral_" + it))
	cone.insert(1, "min_speed")
	_expect(vision, "enable_rear_motion_cone", true, cone.map(func(it): return "rear_motion_" + it))
	var shadow := ["shadow_light_level", "sun_trace_distance"]
	_expect(vision, "use_per_target_light", true, ["trace_sun_shadow"] + shadow)
	_expect(vision, "trace_sun_shadow", false, [], shadow)
	_expect(vision, "default_visibility_samples", [sample(Vector3.UP)], [], ["sample_count"])
	_expect(sense("touch"), "auto_wire_touch_events", false, [], ["auto_wire_overlap_as_grab"])


func test_a_profile_shows_what_is_switched_on():
	_expect(APSProfile.new(), "enable_prediction", true, ["prediction_horizon"])
	var model := [
		"player_crouch_speed_threshold", "player_sprint_speed_threshold", "min_engagements_required"
	]
	var learner := profile({}, {enable_player_behavior_model = true})
	_expect(learner, "enable_player_behavior_model", false, [], model)


func test_eyes_show_what_their_mode_and_socket_use():
	var ai := guard()
	var socket := ["use_eye_socket", "eye_socket_name"]
	_expect(ai, "eye_socket", body(), socket, ["eye_height_offset"])
	_expect(ai, "use_eye_socket", false, ["eye_height_offset"])
	var mode := "eye_direction_mode"
	_expect(ai, mode, APS.EYE_CONTROL_ROTATION, ["control_direction"])
	_expect(ai, mode, APS.EYE_SOCKET_ROTATION, ["eye_socket_alignment"], ["control_direction"])
	_expect(ai, mode, APS.EYE_BLENDED, ["eye_socket_rotation_weight"])


func test_a_volume_shows_its_shape_and_overrides():
	var place_of := volume(Vector3.ZERO, {})
	_expect(place_of, "shape", APS.SHAPE_BOX, ["size"], ["radius"])
	_expect(place_of, "override_light", true, ["light_level"])
	_expect(place_of, "override_rain", true, ["rain"])
	_expect(place_of, "override_wind", true, ["wind_direction", "wind_speed"])
	_expect(place_of, "override_indoors", true, ["indoors"])


func test_a_query_shows_what_its_modes_use():
	var asked := APSEqsProfile.new()
	_expect(asked, "run_mode", APS.RUN_RANDOM_OF_TOP_PERCENT, ["top_percent"])
	_expect(asked, "run_mode", APS.RUN_ALL_MATCHING, ["max_results"], ["top_percent"])
	for kind in [APS.CONTEXT_GROUP, APS.CONTEXT_BLACKBOARD_VECTOR, APS.CONTEXT_BLACKBOARD_OBJECT]:
		_expect(APSEqsContext.new(), "kind", kind, ["key"])
	_expect(generator("CoverPoints"), "use_generated", false, [], ["occlusion_mask"])
	_expect(nearest(), "purpose", APS.PURPOSE_FILTER_ONLY, [], ["weight", "curve"])
	for kind in TESTS + CONTEXTLESS:
		for setting in ["context", "combine"]:
			equal(setting in _shown(criterion(kind)), kind in TESTS, kind + " " + setting)
	_expect(asker(null), "auto_run", true, ["auto_run_interval"])
	for claim in ["claim_cover", "claim_smart_object"]:
		_expect(asker(null), claim, true, ["claim_timeout"])


func test_a_hidden_setting_is_stored():
	var vision := sense("vision", {keyhole_far_angle = 33})
	check("keyhole_far_angle" not in _shown(vision))
	equal(vision.duplicate().keyhole_far_angle, 33.0)
	var scene := PackedScene.new()
	scene.pack(volume(Vector3.ZERO, {size = Vector3(1, 2, 3)}))
	equal(place(scene.instantiate()).size, Vector3(1, 2, 3))


func test_no_slider_rebuilds_the_inspector():
	for type in ClassDB.get_class_list():
		if not type.begins_with("APS") or not ClassDB.can_instantiate(type) or type == "APS":
			continue
		var object: Object = ClassDB.instantiate(type)
		var refreshes := []
		object.property_list_changed.connect(func(): refreshes.append(true))
		for property in ClassDB.class_get_property_list(type, true):
			if property.hint == PROPERTY_HINT_RANGE:
				for end in 2:
					object.set(property.name, property.hint_string.get_slice(",", end).to_float())
		equal(refreshes, [], type)
		if object is Node:
			object.free()
