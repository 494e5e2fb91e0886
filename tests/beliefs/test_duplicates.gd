extends "res://tests/support/stage.gd"
## Any APS node can be duplicated after a node that it was given has been freed.


class Chart:
	extends Node

	func send_event(_event):
		pass


func test_every_node_property_may_hold_a_freed_node():
	var tried := []
	for make: Callable in _makers():
		var node: Node = make.call()
		for property in node.get_property_list():
			var is_a_board: bool = property.name == "blackboard"
			if is_a_board or property.hint == PROPERTY_HINT_NODE_TYPE:
				tried.append(property.name)
				var type: String = property.hint_string.get_slice(",", 0)
				var given: Node = (
					Chart.new() if is_a_board or type == "Node" else ClassDB.instantiate(type)
				)
				node.set(property.name, given)
				equal(node.get(property.name), given, property.name)
				given.free()
				var copy := node.duplicate()
				check(not is_instance_valid(copy.get(property.name)), property.name)
				copy.free()
		node.free()
	for expected in ["state_machine", "target_2d", "eye_socket", "search", "blackboard"]:
		check(expected in tried, expected)


func _makers() -> Array:
	var makers := []
	for type in ClassDB.get_inheriters_from_class(&"Node"):
		if type.begins_with("APS") and ClassDB.can_instantiate(type):
			makers.append(func(): return ClassDB.instantiate(type))
	for entry in ProjectSettings.get_global_class_list():
		if entry.path.begins_with("res://addons/aps/"):
			makers.append(func(): return load(entry.path).new())
	return makers
