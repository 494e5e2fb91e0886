extends "res://tests/input/odd_calls.gd"
## Every public method and setter that ClassDB lists, with null, freed, NaN, infinite, negative and
## huge values. A call gives at most one error, and one that does changes nothing.


func test_in_the_tree():
	for type in Classes.under(&"Object") + ["APS2D"]:
		var level: Node = await _fresh_level(type)
		await _try_all(level, type, await level.at_work(type), true)
		await ticks(1)
		level.free()


func test_out_of_the_tree():
	for type in Classes.under(&"Node"):
		var level: Node = await _fresh_level(type)
		var node: Node = await level.at_work(type)
		node.get_parent().remove_child(node)
		for object in [node, ClassDB.instantiate(type)]:
			await _try_all(level, type, object, false)
			object.free()
		level.free()


func test_the_meter():
	await build_level()
	var meter := APSDetectionMeter.new()
	ai.add_child(meter)
	for property in meter.get_script().get_script_property_list():
		if property.type != TYPE_FLOAT or property.name.begins_with("_"):
			continue
		for value in FLOATS:
			var before: float = meter.get(property.name)
			if _call(
				"APSDetectionMeter." + property.name, value, meter.set, [property.name, value]
			):
				await ticks(2)
				check(meter.position.is_finite(), "%s of %s" % [property.name, value])
				meter.set(property.name, before)
			equal(meter.get(property.name), before)


## "APS2D" stands for the singleton's `_2d` methods.
func _fresh_level(type: String) -> Node:
	var level: Node3D = place(get_script().get_base_script().new())
	level.failures = failures
	level.suffix = "2D" if type.ends_with("2D") else ""
	await level.build_level()
	return level


func _try_all(level: Node, type: String, object: Object, plays: bool):
	type = "APS" if type == "APS2D" else type
	var properties := {}
	for property in ClassDB.class_get_property_list(type, true):
		properties[ClassDB.class_get_property_setter(type, property.name)] = property.name
	for method in ClassDB.class_get_method_list(type, true):
		if method.name.begins_with("_") or (method.args.is_empty() and object == null):
			continue
		if type == "APS" and method.name.ends_with("_2d") == level.suffix.is_empty():
			continue
		if method.name in properties:
			await _try_setter(level, object, properties[method.name], method.args[0], plays)
		else:
			await _try_method(level, object, method, plays)


func _try_setter(level: Node, object: Object, key: String, info: Dictionary, plays: bool):
	var title := "%s.%s" % [object.get_class(), key]
	var before = object.get(key)
	for value in level.odd_values(info):
		if _call(title, value, object.set, [key, value]):
			if plays and object.get(key) != before:
				await _play(title, value, level, object)
			object.set(key, before)
		equal(object.get(key), before, title)


func _try_method(level: Node, object: Object, method: Dictionary, plays: bool):
	var title := "%s.%s" % [object.get_class(), method.name]
	var usual: Array = method.args.map(level.usual_value)
	if usual.is_empty():
		_call(title, null, Callable(object, method.name), [])
	for index in usual.size():
		for value in level.odd_values(method.args[index]):
			var arguments := usual.duplicate()
			arguments[index] = value
			var before := _state(object)
			if not _call(title, value, Callable(object, method.name), arguments):
				check(
					_state(object) == before, "%s refused %s, but changed" % [title, _show(value)]
				)
			elif plays and not method.name.begins_with("get_"):
				await _play(title, value, level, object)


## Returns whether the call was accepted.
func _call(title: String, value, callable: Callable, arguments: Array) -> bool:
	equal(error_log.take(), [], "before %s:" % title)
	printerr("[expected errors begin]")
	var answer = callable.callv(arguments)
	printerr("[expected errors end]")
	var errors: Array = error_log.take()
	var what := "%s with %s gave %s and %s" % [title, _show(value), _show(answer), errors]
	check(errors.size() <= 1, what)
	for word in title.split(".") if errors else []:
		check(word in errors[0], what)
	check(_is_finite(answer) and (_is_finite(value) or not errors.is_empty()), what)
	return errors.is_empty()


## An accepted value may leave something that cannot work, which is then named once.
func _play(title: String, value, level: Node, object: Object):
	printerr("[expected errors begin]")
	await level.exercise(object)
	printerr("[expected errors end]")
	var errors: Array = error_log.take()
	var what := "after %s with %s: %s" % [title, _show(value), errors]
	check(errors.size() <= 1 and errors.all(func(error): return error.begins_with("APS")), what)
	check(_is_finite(level.ai.get_confidence(level.thief)), what)
	check(_is_finite(level.ai.get_predicted_position(level.thief)), what)


func _state(object: Object) -> Array:
	var own: PackedByteArray = (
		object.save_state() if object is Node and "save_state" in object else []
	)
	return [APS.save_state(), own]


func _is_finite(value) -> bool:
	match typeof(value):
		TYPE_FLOAT:
			return is_finite(value)
		TYPE_VECTOR2, TYPE_VECTOR3, TYPE_TRANSFORM2D, TYPE_TRANSFORM3D:
			return value.is_finite()
	return true


func _show(value) -> String:
	return str(value).left(40)
