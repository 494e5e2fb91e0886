extends RefCounted
## Finds the APSPerception that a drop-in node belongs to.


## The nearest APSPerception above or beside a node. With none, it warns and returns null.
static func perception_for(part: Node) -> APSPerception:
	var above := part.get_parent()
	while above:
		for node: Node in [above] + above.get_children():
			if node is APSPerception:
				return node
		above = above.get_parent()
	push_warning("%s: put it under a guard, or set its perception." % part.get_path())
	return null
