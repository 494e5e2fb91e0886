@tool
extends "res://tests/editor/support/editing.gd"
## What an APSGuard's gizmo draws, in 3D and in 2D.

const GuardGizmo := preload("res://addons/aps/editor/gizmos/guard_gizmo.gd")


class Tracing:
	extends "res://addons/aps/editor/gizmos/pen.gd"
	var ends := PackedVector3Array()

	func lines(points: PackedVector3Array, _color: Color):
		ends.append_array(frame * points)

	## Whether a line joins two points of the floor, in metres.
	func joins(from: Vector2, to: Vector2) -> bool:
		var is_at := func(index, point):
			return Vector2(ends[index].x, ends[index].z).distance_to(point) < 0.01
		var is_it := func(index): return is_at.call(index, from) and is_at.call(index + 1, to)
		return range(0, ends.size(), 2).any(is_it)


func test_it_draws_the_round_and_each_post_s_facing():
	for scene in ["3d", "2d"]:
		var level := await open("res://addons/aps/example/first_guard_%s.tscn" % scene)
		var pen := _trace(level.find_child("APSGuard*"))
		var posts := [Vector2(-2, -4), Vector2(-2, 4), Vector2(-9, 4), Vector2(-9, -4)]
		var facings := [Vector2.RIGHT, Vector2.RIGHT, Vector2.LEFT, Vector2.UP]
		for index in 4:
			check(pen.joins(posts[index - 1], posts[index]), "%s: way %d" % [scene, index])
			check(pen.joins(posts[index], posts[index] + facings[index]), scene + ": facing")


func test_an_open_path_has_no_way_back_and_no_posts():
	var path: Path3D = place(configure(Path3D.new(), {curve = Curve3D.new()}), Vector3(1, 0, 0))
	for point in [Vector3.ZERO, Vector3(4, 0, 0), Vector3(4, 0, 3)]:
		path.curve.add_point(point)
	path.add_child(PathFollow3D.new())
	guard().get_parent().add_child(configure(APSGuard.new(), {route = path, roam_radius = 5}), true)
	var pen := _trace((await edit()).find_child("APSGuard"))
	check(pen.joins(Vector2(1, 0), Vector2(5, 0)) and pen.joins(Vector2(5, 0), Vector2(5, 3)))
	equal(pen.ends.size(), 4)


func test_the_circle_that_it_roams_is_around_the_body():
	place(configure(APSGuard.new(), {roam_radius = 5}), Vector3(1, 1, 0), body(Vector3(2, 0, 3)))
	var flat: Node = place(CharacterBody2D.new(), Vector2(64, 96))
	place(configure(APSGuard2D.new(), {roam_radius = 160}), Vector2(32, 0), flat)
	var level := await edit()
	for kind in ["APSGuard", "APSGuard2D"]:
		var ends := Array(_trace(level.find_children("*", kind)[0]).ends)
		var is_on_it := func(end): return absf(end.distance_to(Vector3(2, 0, 3)) - 5) < 0.01
		check(not ends.is_empty() and ends.all(is_on_it), kind)


func test_it_follows_a_post_that_is_selected_turned_or_deleted():
	var route: Node3D = place(configure(Node3D.new(), {name = "Route"}))
	place(Marker3D.new(), Vector3(3, 0, 0), route)
	guard().get_parent().add_child(configure(APSGuard.new(), {route = route}), true)
	var watchman := (await edit()).find_child("APSGuard")
	var gizmo: GuardGizmo = watchman.get_gizmos()[0].get_plugin()
	var post: Node3D = watchman.route.get_child(0)
	check(not gizmo.is_in_focus(watchman))
	await select(post)
	check(gizmo.is_in_focus(watchman))
	await select(watchman)
	var remove_route := func(): edited().remove_child(watchman.route)
	route = watchman.route
	for change in [post.rotate_y.bind(1.0), post.free, remove_route]:
		var before: Array = gizmo._drawn[watchman.get_instance_id()]
		change.call()
		await frames()
		check(gizmo._drawn[watchman.get_instance_id()] != before, "drawn again")
	route.free()
	await frames()
	equal(_trace(watchman).ends.size(), 0)


func _trace(watchman: Node) -> Tracing:
	var pen := Tracing.new()
	GuardGizmo.new().draw(pen, watchman)
	return pen
