@tool
extends "res://tests/editor/support/viewing.gd"
## Each handle is dragged with the mouse, from where the manual says that it is.

const Classes := preload("res://tests/editor/support/classes.gd")
const EYES := Vector3(0, EYE_HEIGHT, 0)

var _node: Node3D


func test_the_focal_cone():
	await _open(watcher({use_separate_vertical_fov = true, vertical_half_angle_deg = 30}))
	var vision: APSVisionSense = _node.profile.vision
	await _try(vision, "max_range", _at(20, 0), _at(12.5, 0), 12.5)
	await _try(vision, "half_angle_deg", _at(20, 60), _at(9, 135), 135.0)
	var raised := func(degrees):
		return EYES + bearing(20, 0).rotated(Vector3.RIGHT, deg_to_rad(degrees))
	await _try(vision, "vertical_half_angle_deg", raised.call(30), raised.call(15), 15.0)


func test_the_keyhole():
	var angles := {keyhole_near_angle = 70, keyhole_far_angle = 20}
	await _open(watcher(angles.merged({keyhole_vision = true, keyhole_near_distance = 6})))
	var vision: APSVisionSense = _node.profile.vision
	await _try(vision, "keyhole_near_distance", _at(6, 0), _at(9, 0), 9.0)
	await _try(vision, "keyhole_near_angle", _at(6, 70), _at(6, 100), 100.0)
	await _try(vision, "keyhole_far_angle", _at(20, 20), _at(20, 35), 35.0)


func test_the_peripheral_and_rear_cones():
	var settings := {
		enable_peripheral_cone = true,
		peripheral_half_angle_deg = 100,
		peripheral_range_scale = 0.5,
		enable_rear_motion_cone = true,
		rear_motion_half_angle_deg = 40,
		rear_motion_range_scale = 0.4,
	}
	await _open(watcher(settings))
	var vision: APSVisionSense = _node.profile.vision
	await _try(vision, "peripheral_half_angle_deg", _at(10, -100), _at(10, -120), 120.0)
	await _try(vision, "peripheral_range_scale", _at(10, -50), _at(15, -50), 0.75)
	await _try(vision, "peripheral_range_scale", _at(10, -50), _at(25, -50), 1.0)
	await _try(vision, "rear_motion_half_angle_deg", _at(8, -140), _at(8, -110), 70.0)
	await _try(vision, "rear_motion_range_scale", _at(8, 180), _at(12, 180), 0.6)
	await _try(vision, "rear_motion_range_scale", _at(8, 180), _at(5, 0), 0.0)


func test_the_other_senses():
	var bearings := {hearing = 140, smell = 115, vibration = -115, echolocation = -80}
	var own := profile({custom_senses = [_heat()] as Array[APSCustomSense]})
	for slot in bearings:
		own.set(slot, sense(slot, {max_range = 10}))
	await _open(guard({profile = own}))
	for slot in bearings:
		var from := _at(10, bearings[slot])
		await _try(_node.profile.get(slot), "max_range", from, _at(14, bearings[slot]), 14.0)
	await _try(_node.profile.custom_senses[0], "max_range", _at(10, -140), _at(7, -140), 7.0)


func test_a_turned_and_scaled_guard_is_measured_in_metres():
	var ai := watcher()
	ai.get_parent().rotation_degrees.y = -90
	ai.scale = Vector3(2, 3, 0.5)
	await _open(ai)
	await _try(_node.profile.vision, "max_range", _at(20, 90), _at(11, 90), 11.0)
	await _try(_node.profile.vision, "half_angle_deg", _at(20, 150), _at(20, 120), 30.0)


func test_volumes():
	await _open(volume(Vector3.ZERO, {size = Vector3(20, 20, 20)}))
	await _try(_node, "radius", Vector3(10, 0, 0), Vector3(6, 0, 0), 6.0)
	_node.shape = APS.SHAPE_BOX
	await frames()
	for axis in [
		Vector3.LEFT, Vector3.RIGHT, Vector3.UP, Vector3.DOWN, Vector3.FORWARD, Vector3.BACK
	]:
		await _try(_node, "size", axis * 10, axis * 13, Vector3(20, 20, 20) + axis.abs() * 6)


func test_a_guard_with_no_profile_gets_a_copy_of_the_stealth_guard():
	await _open(guard())
	await _try_on_a_copy(preset("stealth_guard"), 20.0)


func test_a_preset_is_copied_and_never_edited():
	var turret := preset("turret")
	var shipped = Classes.snapshot(turret)
	await _open(guard({profile = turret}))
	await _try_on_a_copy(turret, 25.0)
	var on_disk := ResourceLoader.load(turret.resource_path, "", ResourceLoader.CACHE_MODE_IGNORE)
	equal(Classes.snapshot([turret, on_disk]), [shipped, shipped])


func test_a_presets_sense_in_a_profile_of_ones_own_is_copied_too():
	await _open(watcher())
	var own: APSProfile = _node.profile
	own.vision = preset("turret").vision
	await frames()
	await drag(_at(25, 0), _at(10, 0))
	equal([_node.profile, own.vision.max_range], [own, 10.0])
	equal(preset("turret").vision.max_range, 25.0)
	history().undo()
	equal(own.vision, preset("turret").vision)


func test_a_profile_inside_another_scene_is_copied():
	guard({profile = profile({custom_senses = [_heat()] as Array[APSCustomSense]})})
	var inner: PackedScene = load((await edit()).scene_file_path)
	var level := await edit()
	var instance := inner.instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	level.add_child(instance)
	instance.owner = level
	level.set_editable_instance(instance, true)
	await _focus(await reopen())
	var shared: APSProfile = _node.profile
	await drag(_at(10, -140), _at(7, -140))
	equal(shared.custom_senses[0].max_range, 10.0)
	equal((await reopen()).find_child("APSPerception").profile.custom_senses[0].max_range, 7.0)


func test_a_profile_in_a_file_of_ones_own_is_edited_and_saved():
	var path := new_path("tres")
	ResourceSaver.save(profile({vision = APSVisionSense.new()}), path)
	await _open(guard({profile = load(path)}))
	await _try(_node.profile.vision, "max_range", _at(20, 0), _at(13, 0), 13.0)
	history().redo()
	equal(_node.profile.resource_path, path)
	await reopen()
	check("max_range = 13.0" in FileAccess.get_file_as_string(path), "saved with the scene")


func test_handles_follow_edits_made_elsewhere():
	await _open(watcher())
	var vision: APSVisionSense = _node.profile.vision
	vision.max_range = 9
	await frames()
	await _try(vision, "max_range", _at(9, 0), _at(15, 0), 15.0)
	_node.get_parent().get_child(0).position.y += 5
	await frames()
	await _try(vision, "max_range", _at(9, 0) + Vector3.UP * 5, _at(15, 0) + Vector3.UP * 5, 15.0)


func _open(node: Node3D):
	var kind := node.get_class()
	await _focus(await edit(), kind)


func _focus(level: Node, kind := "APSPerception"):
	_node = level.find_children("*", kind)[0]
	await select(_node)
	await look(Vector3(22, 36, 14), Vector3.ZERO)


## A drag that is given up leaves nothing. One that is finished is one step to undo and redo.
func _try(holder: Object, property: String, from: Vector3, to: Vector3, expected):
	var before = holder.get(property)
	var version := history().get_version()
	await pull(from, to)
	near(holder.get(property), expected, 0.001, property + " while dragged:")
	await give_up(to)
	equal([holder.get(property), history().get_version()], [before, version], "given up:")
	await drag(from, to)
	near(holder.get(property), expected, 0.001, property)
	history().undo()
	equal([holder.get(property), history().get_version()], [before, version], "undone:")
	history().redo()
	near(holder.get(property), expected, 0.001, "redone:")
	history().undo()
	await frames()


func _try_on_a_copy(original: APSProfile, reach: float):
	var before: APSProfile = _node.profile
	await pull(_at(reach, 0), _at(10, 0))
	await give_up(_at(10, 0))
	equal(_node.profile, before, "given up:")
	await drag(_at(reach, 0), _at(10, 0))
	history().undo()
	equal(_node.profile, before, "undone:")
	history().redo()
	var expected: APSProfile = original.duplicate(true)
	expected.vision.max_range = 10
	var saved: APSProfile = (await reopen()).find_child("APSPerception").profile
	equal(Classes.snapshot(saved), Classes.snapshot(expected))


func _heat() -> APSCustomSense:
	return configure(APSCustomSense.new(), {sense_name = &"heat", max_range = 10})


func _at(distance: float, degrees: float) -> Vector3:
	return EYES + bearing(distance, degrees)
