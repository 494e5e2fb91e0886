extends RefCounted
## The public API as lines of text, one to a name, both as it is and as it was promised.

const PROMISES := "res://tests/api/public_api.txt"


static func promised() -> Array:
	return Array(FileAccess.get_file_as_string(PROMISES).split("\n", false))


static func current() -> Array:
	var lines := []
	for type: String in ClassDB.get_class_list():
		if type.begins_with("APS") and not ClassDB.is_parent_class(type, &"EditorPlugin"):
			lines += _native_class(type)
	for entry in ProjectSettings.get_global_class_list():
		if entry.path.begins_with("res://addons/aps/"):
			lines += _script_class(load(entry.path))
	lines.sort()
	return lines


## The lines of the first listing that the second lacks.
static func only_in(first: Array, second: Array) -> Array:
	return first.filter(func(line): return line not in second)


static func _native_class(type: String) -> Array:
	var is_singleton := Engine.has_singleton(type)
	var sample: Object = Engine.get_singleton(type) if is_singleton else null
	if not is_singleton and ClassDB.can_instantiate(type):
		sample = ClassDB.instantiate(type)
	var members := _members(
		sample,
		ClassDB.class_get_property_list(type, true),
		ClassDB.class_get_method_list(type, true),
		ClassDB.class_get_signal_list(type, true)
	)
	for name in ClassDB.class_get_integer_constant_list(type, true):
		var group := ClassDB.class_get_integer_constant_enum(type, name, true)
		members.append(_constant(group, name, ClassDB.class_get_integer_constant(type, name)))
	if sample is Node:
		sample.free()
	return _class(type, ClassDB.get_parent_class(type), members)


static func _script_class(script: GDScript) -> Array:
	var sample: Object = script.new()
	var members := _members(
		sample,
		script.get_script_property_list(),
		script.get_script_method_list(),
		script.get_script_signal_list()
	)
	var constants := script.get_script_constant_map()
	for name: String in constants.keys().filter(_is_public):
		if constants[name] is Dictionary:
			for key in constants[name]:
				members.append(_constant(name, key, constants[name][key]))
		else:
			members.append(_constant("", name, constants[name]))
	if sample is Node:
		sample.free()
	return _class(script.get_global_name(), script.get_instance_base_type(), members)


static func _class(type: String, base: String, members: Array) -> Array:
	return (members + ["extends " + base]).map(func(member): return "%s %s" % [type, member])


## Defaults are read from the sample. A class that only APS can make has none.
static func _members(sample: Object, properties: Array, methods: Array, signals: Array) -> Array:
	const HEADINGS := PROPERTY_USAGE_CATEGORY | PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP
	var members := []
	for it in properties:
		if _is_public(it.name) and not it.usage & HEADINGS:
			var default := " = " + _value(sample.get(it.name)) if sample else ""
			members.append("var %s: %s%s" % [it.name, _type(it), default])
	for it in methods:
		if _is_public(it.name) or it.flags & METHOD_FLAG_VIRTUAL:
			var prefix := " static" if it.flags & METHOD_FLAG_STATIC else ""
			members.append("func %s -> %s%s" % [_signature(it), _type(it["return"]), prefix])
	for it in signals:
		if _is_public(it.name):
			members.append("signal " + _signature(it))
	return members


## GDScript names a property's inline setter "@x_setter".
static func _is_public(name: String) -> bool:
	return not name.begins_with("_") and not name.begins_with("@")


static func _constant(group: String, name: String, value) -> String:
	return "const %s = %s" % [group + "." + name if group else name, _value(value)]


static func _signature(method: Dictionary) -> String:
	var arguments: Array = method.args.map(func(it): return "%s: %s" % [it.name, _type(it)])
	var first_optional: int = arguments.size() - method.default_args.size()
	for index in method.default_args.size():
		arguments[first_optional + index] += " = " + _value(method.default_args[index])
	return "%s(%s)" % [method.name, ", ".join(arguments)]


static func _type(info: Dictionary) -> String:
	if info["class_name"]:
		return info["class_name"]
	if info.type == TYPE_NIL:
		return "Variant" if info.usage & PROPERTY_USAGE_NIL_IS_VARIANT else "void"
	if info.type == TYPE_ARRAY and info.hint_string.begins_with(str(TYPE_STRING_NAME)):
		return "Array[StringName]"
	if info.type == TYPE_ARRAY and info.hint_string:
		return "Array[%s]" % info.hint_string.get_slice(":", info.hint_string.count(":"))
	return type_string(info.type)


static func _value(value) -> String:
	if value is Array:
		return "[%s]" % ", ".join(value.map(_value))
	if value is Object:
		return value.get_class()
	# Settings are single precision, so later digits are noise.
	return String.num(value, 5) if value is float else var_to_str(value).replace("\n", "")
