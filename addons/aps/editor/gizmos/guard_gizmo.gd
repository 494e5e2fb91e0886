@tool
extends "gizmo.gd"
## Shows an APSGuard's route and the way that it faces at each post, or the circle that it roams.

const COLOR: Color = Color("b6f05a")
const RADIUS: float = 0.3
const BODIES: Array[String] = ["CharacterBody3D", "CharacterBody2D", "RigidBody3D", "RigidBody2D"]
## Keeps the lines from flickering on the floor.
const ABOVE_FLOOR: Vector3 = Vector3.UP * 0.02


## Someone who moves a post wants to see the route.
func is_in_focus(node: Node) -> bool:
	var route: Node = node.get(&"route")
	return super(node) or (route != null and (super(route) or _posts(node).any(_is_selected)))


func _get_gizmo_name() -> String:
	return "APSGuard"


func _state(node: Node) -> Array:
	var places: Array = _posts(node).map(func(post: Node) -> Variant: return post.global_transform)
	return [node.call(&"get_route_points"), places, _roam_radius(node), _home(node)]


func _draw(pen: Pen, node: Node) -> void:
	var points: PackedVector3Array = []
	for point: Variant in node.call(&"get_route_points"):
		points.append(Lift.position(point))
	pen.frame = Transform3D(Basis.IDENTITY, ABOVE_FLOOR)
	pen.lines(Pen.joined(points), COLOR)
	if _roam_radius(node) > 0.0:
		pen.frame.origin += _home(node)
		pen.lines(Pen.arc(_roam_radius(node)), COLOR)
	for post: Node in _posts(node):
		pen.stand_at(post)
		pen.lines(Pen.arc(RADIUS) + Pen.arrow(Vector3.ZERO, Vector3.FORWARD), COLOR)


## A path has no posts, and any other route with no children is its own one post.
func _posts(node: Node) -> Array[Node]:
	var route: Node = node.get(&"route")
	if route == null or not route.is_inside_tree() or route is Path3D or route is Path2D:
		return []
	var kind: String = "Node2D" if node is Node2D else "Node3D"
	var posts: Array[Node] = route.find_children("*", kind, false, false)
	if posts.is_empty():
		posts.append(route)
	return posts.filter(_is_drawable)


## In metres. A guard with a route does not roam.
func _roam_radius(node: Node) -> float:
	return 0.0 if node.get(&"route") else node.get(&"roam_radius") * Lift.unit(node)


## A guard roams around where its body begins, wherever the node is under that body.
func _home(node: Node) -> Vector3:
	var body: Node = node.get_parent()
	while body and not BODIES.any(body.is_class):
		body = body.get_parent()
	return Lift.position((body if body else node).global_position)


func _is_selected(node: Node) -> bool:
	return node in EditorInterface.get_selection().get_selected_nodes()
