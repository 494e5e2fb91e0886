@tool
extends RefCounted
## The addon's classes and their settings, as ClassDB knows them.


static func under(base: StringName) -> Array:
	var names := Array(ClassDB.get_inheriters_from_class(base)).map(func(name): return str(name))
	names.sort()
	names = names.filter(func(name): return name.begins_with("APS"))
	return names.filter(func(name): return not ClassDB.is_parent_class(name, &"EditorPlugin"))


static func settings_of(object: Object) -> Array:
	var own := ClassDB.class_get_property_list(object.get_class(), true).map(
		func(it): return it.name
	)
	# Only the object knows which of them it does not save.
	var all := object.get_property_list().filter(func(property): return property.name in own)
	return all.filter(func(property): return property.usage & PROPERTY_USAGE_STORAGE)


## A value as plain data, which equals that of a faithful copy.
static func snapshot(value):
	if value is Array:
		return value.map(snapshot)
	if value is Node:
		return str(value.name)
	return [value.get_class(), values_of(value)] if value is Resource else value


static func values_of(object: Object) -> Dictionary:
	var values := {}
	for property in settings_of(object):
		values[property.name] = snapshot(object.get(property.name))
	return values
