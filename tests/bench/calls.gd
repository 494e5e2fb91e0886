extends "res://tests/bench/benchmark.gd"
## What a game's calls cost, in calls of Node3D.get_global_transform: first those that games make on
## every tick, and then the worst of every public method and setter, among 10 and 1,000 guards.

const Level := preload("res://tests/input/odd_calls.gd")

const WORST := 15

var _level: Level
var _unit := Node3D.new()


func run() -> void:
	var root := yard.get_parent()
	root.remove_child(yard)
	root.add_child(_unit)
	var costs := {10: {}, 1000: {}}
	for suffix in ["", "2D"]:
		await _build(suffix, 0)
		await _time_usual_calls()
		_level.free()
		for count in costs:
			for type in Level.Classes.under(&"Object") + ["APS2D"]:
				if type.ends_with("2D") == (suffix == "2D"):
					await _build(suffix, count)
					await _sweep(type, costs[count])
					_level.free()
	_report_worst(costs[10], costs[1000])
	Engine.time_scale = 1.0
	_unit.free()
	root.add_child(yard)


## The other guards are far away, and are targets of the first guard's team, in one squad.
func _build(suffix: String, count: int) -> void:
	_level = Level.new()
	_level.suffix = suffix
	_unit.get_parent().add_child(_level)
	for index in count:
		var actor: Node = Node2D.new() if suffix else Node3D.new()
		actor.position.x = (500.0 + 6.0 * index) * (Level.M if suffix else 1.0)
		for type in ["APSPerception", "APSTarget"]:
			actor.add_child(_level.configure(ClassDB.instantiate(type + suffix), {team = &"a"}))
		_level.add_child(actor)
	_level.add_child(_level.configure(APSSquad.new(), {team = &"a"}))
	await _level.build_level()


func _time_usual_calls() -> void:
	_level.ai.eye_direction_mode = APS.EYE_CONTROL_ROTATION
	var calls := _usual_calls_2d() if _level.suffix else _usual_calls_3d()
	var unit := _unit
	var thief := _level.thief
	var step: APSSoundType = _level.preset("sounds/footstep")
	calls.ambient_light = func(i): APS.ambient_light = 1.0 - (i & 1) * 0.1
	calls.emit_sound = func(_i): APS.emit_sound(thief, step)
	calls.unit = func(_i): unit.get_global_transform()
	var best := {}
	for turn in 30:
		for title in calls:
			var call: Callable = calls[title]
			var began := Time.get_ticks_usec()
			for i in 1000:
				call.call(i)
			best[title] = minf(best.get(title, INF), Time.get_ticks_usec() - began)
		await _level.ticks(1)
	for title in calls.keys().slice(0, -1):
		report("%s, %s" % [title, "2D" if _level.suffix else "3D"], best[title] / best.unit, 1)


# The two lists differ only in their types, which let GDScript make its quickest kind of call.
func _usual_calls_3d() -> Dictionary:
	var ai: APSPerception = _level.ai
	var thief: Node3D = _level.thief
	var mark: APSTarget = thief.get_node("APSTarget")
	var search: APSSearch = _level.search
	return {
		get_state = func(_i): ai.get_state(thief),
		can_see = func(_i): ai.can_see(thief),
		get_last_known_position = func(_i): ai.get_last_known_position(thief),
		get_attention_target = func(_i): ai.get_attention_target(),
		get_detection_progress = func(_i): ai.get_detection_progress(),
		get_eye_view_point = func(_i): ai.get_eye_view_point(),
		next_point = func(_i): search.next_point(ai),
		control_direction = func(i): ai.control_direction = Vector3(i * 0.0001, 0, -1),
		stance = func(i): mark.stance = (i & 1) as APS.Stance,
		visibility_multiplier = func(i): mark.visibility_multiplier = 1.0 - (i & 1) * 0.1,
		is_suspicious = func(i): mark.is_suspicious = i & 1 == 0,
	}


func _usual_calls_2d() -> Dictionary:
	var ai: APSPerception2D = _level.ai
	var thief: Node2D = _level.thief
	var mark: APSTarget2D = thief.get_node("APSTarget2D")
	var search: APSSearch2D = _level.search
	return {
		get_state = func(_i): ai.get_state(thief),
		can_see = func(_i): ai.can_see(thief),
		get_last_known_position = func(_i): ai.get_last_known_position(thief),
		get_attention_target = func(_i): ai.get_attention_target(),
		get_detection_progress = func(_i): ai.get_detection_progress(),
		get_eye_view_point = func(_i): ai.get_eye_view_point(),
		next_point = func(_i): search.next_point(ai),
		control_direction = func(i): ai.control_direction = Vector2(1, i * 0.0001),
		stance = func(i): mark.stance = (i & 1) as APS.Stance,
		visibility_multiplier = func(i): mark.visibility_multiplier = 1.0 - (i & 1) * 0.1,
		is_suspicious = func(i): mark.is_suspicious = i & 1 == 0,
	}


## "APS2D" stands for the singleton's `_2d` methods.
func _sweep(type: String, costs: Dictionary) -> void:
	var object: Object = await _level.at_work(type)
	if object == null:
		return
	type = object.get_class()
	var properties := {}
	for property in ClassDB.class_get_property_list(type, true):
		properties[ClassDB.class_get_property_setter(type, property.name)] = property.name
	for method in ClassDB.class_get_method_list(type, true):
		var is_of_other_dimension: bool = method.name.ends_with("_2d") == _level.suffix.is_empty()
		if method.name.begins_with("_") or (object == APS and is_of_other_dimension):
			continue
		_level.search.add_searcher(_level.ai)
		_level.ai.report_target(_level.thief, 1.0, _level.thief.position)
		await _level.ticks(1)
		if method.name in properties:
			var key: String = properties[method.name]
			var before = object.get(key)
			var values := [[key, _other_than(before)], [key, before]]
			costs["%s.%s =" % [type, key]] = _cost_of(object.set, values)
		else:
			var arguments: Array = method.args.map(_usual_value.bind(object, method.name))
			var cost := _cost_of(Callable(object, method.name), [arguments, arguments])
			costs["%s.%s()" % [type, method.name]] = cost


## Another value that a setting takes, where its type tells of one.
func _other_than(value: Variant) -> Variant:
	match typeof(value):
		TYPE_BOOL:
			return not value
		TYPE_FLOAT:
			return value * 0.999
		TYPE_STRING_NAME:
			return &"Other"
	return value


func _usual_value(info: Dictionary, object: Object, method: String) -> Variant:
	match info.name:
		"bytes":
			return object.save_state()
		"world":
			return null
		"profile" when method.begins_with("get_light_level"):
			return _level.ai.profile
	return _level.usual_value(info)


## The best of a few runs, in which the two lists of arguments take turns. A slow call has fewer.
func _cost_of(call: Callable, arguments: Array) -> float:
	var unit := _usec_of(_unit.get_global_transform, [[], []], 50)
	var usec := _usec_of(call, arguments, 1)
	return (usec if usec > 100.0 else _usec_of(call, arguments, 10)) / unit


func _usec_of(call: Callable, arguments: Array, pairs: int) -> float:
	var best := INF
	for turn in 3:
		var began := Time.get_ticks_usec()
		for pair in pairs:
			call.callv(arguments[0])
			call.callv(arguments[1])
		best = minf(best, Time.get_ticks_usec() - began)
	return best / (2 * pairs)


func _report_worst(few: Dictionary, many: Dictionary) -> void:
	report("Methods and setters that were timed", many.size(), 0)
	report("Their median", median(many.values()), 1)
	var titles := many.keys()
	titles.sort_custom(func(a, b): return many[a] > many[b])
	var growing := titles.slice(WORST).filter(func(title): return many[title] > 3.0 * few[title])
	for title in titles.slice(0, WORST) + growing:
		report(title + " among 10 guards", few[title], 0)
		report(title + " among 1,000", many[title], 0)
