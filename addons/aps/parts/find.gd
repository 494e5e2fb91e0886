extends RefCounted
## Finds the APSPerception or APSPerception2D that a drop-in node belongs to.


static func is_perception(node: Node) -> bool:
	return node is APSPerception or node is APSPerception2D


## Whether a part may take a node as its `perception`. If not, it prints an error.
static func accepts(part: String, node: Node) -> bool:
	if node == null or is_perception(node):
		return true
	push_error("%s.perception: the value must be an APSPerception or an APSPerception2D." % part)
	return false


## The nearest AI above or beside a node, or inside its body. With none, it warns and returns null.
static func perception_for(part: Node) -> Node:
	var above := part.get_parent()
	while above:
		var is_body := above is PhysicsBody3D or above is PhysicsBody2D
		var is_guard := is_body and above.get_class() not in ["StaticBody3D", "StaticBody2D"]
		for node: Node in [above] + above.find_children("*", "", is_guard, false):
			if is_perception(node):
				return node
		above = above.get_parent()
	push_warning("%s: put it under a guard, or set its perception." % part.get_path())
	return null


## Whether a part may sleep, because its AI has nothing in mind or is gone. If so, the AI calls the
## part's `_stop_sleeping` when that may have changed.
static func lets_sleep(ai: Node, part: Node) -> bool:
	return ai == null or ai.call(&"_lets_sleep", part.get_instance_id())


## For the getter of a node property. Godot's duplicate() crashes if one gives a freed node.
static func unless_freed(node: Variant) -> Variant:
	return node if is_instance_valid(node) else null
