extends "res://tests/support/stage.gd"
## Bad input gives one error that names the call, and changes nothing.

## These may be negative, as `~2` is.
const MASKS := [
	PROPERTY_HINT_LAYERS_2D_PHYSICS,
	PROPERTY_HINT_LAYERS_2D_NAVIGATION,
	PROPERTY_HINT_LAYERS_3D_PHYSICS,
	PROPERTY_HINT_LAYERS_3D_NAVIGATION
]


func _our_classes() -> Array:
	var names := Array(ClassDB.get_class_list())
	return names.filter(func(type): return type.begins_with("APS") and type != "APS")


func _make(type: String) -> Object:
	var made = ClassDB.instantiate(type)
	if made is Node:
		add_child(made)
	return made


func _refuses(object: Object, key: String, value):
	var before = object.get(key)
	await one_error([object.get_class() + "." + key], func(): object.set(key, value))
	equal(object.get(key), before, key)


func _freed() -> Variant:
	var node = Node3D.new()
	node.free()
	return node


func test_every_number_refuses_nan_infinity_and_what_is_out_of_range():
	var makeable := _our_classes().filter(ClassDB.can_instantiate)
	for object in makeable.map(_make) + [APS]:
		for property in ClassDB.class_get_property_list(object.get_class(), true):
			if property.name == "random_seed":
				continue
			var bad := []
			match property.type:
				TYPE_FLOAT:
					bad = [NAN, INF, -INF, 1e30, -1e30]
				TYPE_INT:
					bad = [1 << 40, -(1 << 40)]
				TYPE_VECTOR2:
					bad = [Vector2(0, NAN), Vector2.INF]
				TYPE_VECTOR3:
					bad = [Vector3(0, NAN, 0), Vector3.INF]
			var is_signed: bool = property.hint_string.begins_with("-")
			if property.type in [TYPE_FLOAT, TYPE_INT] and not is_signed:
				bad += [] if property.hint in MASKS else [-1]
			for value in bad:
				await _refuses(object, property.name, value)


func test_every_method_refuses_a_bad_target():
	var ai := guard()
	var fillers := {TYPE_FLOAT: 0.5, TYPE_VECTOR3: Vector3.ZERO, TYPE_BOOL: true}
	for method in ClassDB.class_get_method_list("APSPerception", true):
		if method.args.is_empty() or method.args[0].name != "target":
			continue
		var rest: Array = method.args.slice(1).map(func(argument): return fillers[argument.type])
		var bad := {"freed": _freed(), "must be a Node3D": 7, "not a Resource": Resource.new()}
		for words in bad:
			var action := func(): ai.callv(method.name, [bad[words]] + rest)
			await one_error(["APSPerception." + method.name, words], action)
	await one_error(["APSPerception.get_state", "null"], ai.get_state.bind(null))
	await one_error(["APS.register_target", "null"], APS.register_target.bind(null))


func test_a_freed_node_is_caught_in_typed_code_too():
	var ai := guard()
	var holder := {}
	var typed_calls := func(index: int):
		var thief: Node3D = Node3D.new()
		thief.free()
		match index:
			0:
				holder.state = ai.get_state(thief)
			1:
				ai.set_actor(thief)
			2:
				APS.unregister_target(thief)
	for index in 3:
		await one_error(["freed"], typed_calls.bind(index))
	equal(holder.state, APS.STATE_UNDETECTED)


func test_bad_reports():
	var ai := guard()
	var thief := body(Vector3(0, 0, 5))
	var outside := Node3D.new()
	var reports := {
		"confidence must be from 0 to 1, not NaN": ai.report_target.bind(thief, NAN, Vector3.ZERO),
		"not -1": ai.report_target.bind(thief, -1, Vector3.ZERO),
		"not 2": ai.set_target_confidence.bind(thief, 2),
		"location must be finite": ai.report_target.bind(thief, 1, Vector3.INF),
		"never perceives itself": ai.set_target_confidence.bind(ai.get_parent(), 1),
		"not in the scene tree": ai.set_target_confidence.bind(outside, 1),
	}
	for words in reports:
		await one_error(["APSPerception.", words], reports[words])
	outside.free()
	await seconds(0.3)
	equal(ai.get_known_targets(), [])


func test_limits():
	var ai := watcher()
	var thief := player()
	var target: APSTarget = thief.get_node("APSTarget")
	var samples := range(33).map(func(_index): return sample(Vector3.UP))
	await _refuses(ai.profile, "max_tracked_targets", 257)
	await _refuses(target, "visibility_samples", samples)
	await _refuses(target, "visibility_samples", [Resource.new()])
	target.visibility_samples = samples.slice(0, 32)
	target.visibility_samples.append(null)
	await one_error(["APSTarget.visibility_samples", "at most 32"], seconds.bind(1))
	check(ai.can_see(thief))
	for index in 256:
		ai.report_target(place(Node3D.new()), 0.5, Vector3.ZERO)
	await one_error(["report_target", "256"], ai.report_target.bind(thief, 0.5, Vector3.ZERO))


func test_bad_surface_tables():
	var ai := watcher()
	for table in [{glass = NAN}, {glass = -1}, {glass = "clear"}, {3: 0.5}]:
		await _refuses(ai.profile.vision, "surface_transmission", table)
	ai.profile.vision.surface_transmission[&"glass"] = 2.0
	await one_error(["surface_transmission", "glass"], seconds.bind(1))


func test_unknown_names():
	var ai := guard()
	var explanation := ai.explain(player())
	await one_error(["get_reading", "vison", "vision"], explanation.get_reading.bind(&"vison"))
	ai.eye_socket = place(Skeleton3D.new(), Vector3.ZERO, ai.get_parent())
	ai.eye_socket_name = &"Haed"
	await one_error(["eye_socket_name", "Haed"], seconds.bind(1))
	var nowhere := Node.new()
	nowhere.add_to_group(&"aps_targets")
	add_child(nowhere)
	await one_error(["aps_targets", "Node3D"], seconds.bind(1))


func test_a_target_at_nan_is_named_once_and_left_out():
	var ai := guard()
	var ghost: Node3D = place(Node3D.new())
	mark(ghost)
	var thief := player()
	ghost.position.x = NAN
	await one_error([str(ghost.name), "finite"], seconds.bind(1))
	equal(ai.get_visible_targets(), [thief])


func test_a_call_from_another_thread_is_refused():
	var ai := guard()
	var off_thread := func():
		var thread := Thread.new()
		thread.start(ai.get_known_targets)
		thread.wait_to_finish()
	await one_error(["get_known_targets", "main thread"], off_thread)


func test_a_node_outside_the_tree_answers_and_takes_orders():
	var ai := APSPerception.new()
	var thief := player()
	equal(ai.get_state(thief), APS.STATE_UNDETECTED)
	await one_error(["get_eye_view_point", "not in the scene tree"], ai.get_eye_view_point)
	ai.set_target_ignored(thief, true)
	place(ai, Vector3.ZERO, body())
	equal(await blocker(ai, thief), APS.BLOCKER_IGNORED)
