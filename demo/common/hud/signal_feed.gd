extends Node
## Turns the signals of a 3D or 2D APSPerception into readable lines, with their game time.

signal line_added(line: String, signal_name: String)

## Signals that come with every reading, and would hide the other signals.
const CHATTY: Array[String] = ["ai_see", "ai_smell", "ai_sense_vibration"]

var _time := 0.0


func _physics_process(delta: float) -> void:
	_time += delta


func listen_to(perception: Node) -> void:
	for info in ClassDB.class_get_signal_list(perception.get_class(), true):
		if info.name not in CHATTY:
			perception.connect(info.name, _on_signal.bind(info))


func _on_signal(...values: Array) -> void:
	var info: Dictionary = values.pop_back()
	var words := PackedStringArray()
	for index in values.size():
		words.append(_describe(values[index], info.args[index]))
	line_added.emit("%5.2f s  %s(%s)" % [_time, info.name, ", ".join(words)], info.name)


func _describe(value: Variant, argument: Dictionary) -> String:
	match typeof(value):
		TYPE_NIL, TYPE_OBJECT:
			return _name_of(value)
		TYPE_STRING_NAME:
			return '"%s"' % value
		TYPE_VECTOR2, TYPE_VECTOR3:
			return str(value.snappedf(0.1))
		TYPE_FLOAT:
			return "%.2f" % value
		TYPE_INT:
			var enumeration := str(argument["class_name"]).trim_prefix("APS.")
			for constant in ClassDB.class_get_enum_constants(&"APS", enumeration):
				if ClassDB.class_get_integer_constant(&"APS", constant) == value:
					return constant
	return str(value)


func _name_of(object: Variant) -> String:
	if not is_instance_valid(object):
		return "null"
	return object.resource_name if object is Resource else str(object.name)
