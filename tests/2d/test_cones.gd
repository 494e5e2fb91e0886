extends "res://tests/2d/plane.gd"
## Cones and queries in levels as other games build them.


func test_a_sideways_capsule_does_not_erase_an_isometric_cone():
	ProjectSettings.set_setting("aps/2d/view", 2)
	var cone := _cone_of(guard_2d())
	for height in range(28, 60, 3):
		var pile: Node = place(StaticBody2D.new(), Vector2(200, -50))
		shape_2d(pile, configure(CapsuleShape2D.new(), {radius = 14, height = height})).rotation = 1.5708
		await seconds(0.4)
		check(cone.contains(Vector2(100, 10)), "with a height of %d" % height)
		pile.free()


func test_a_cone_does_not_spill_into_a_grids_walls():
	grid_of(["##########", "..........", "##########"])
	var cone := _cone_of(guard_2d({}, cell(0, 1)))
	await seconds(0.4)
	equal([62, 67, 29].map(func(y): return cone.contains(Vector2(112, y))), [true, false, false])


func test_side_on_a_cone_contains_the_feet_of_someone_in_view():
	ProjectSettings.set_setting("aps/2d/view", 1)
	wall_2d(Vector2(0, 2 * M), Vector2(40, 2) * M)
	var cone := _cone_of(guard_2d())
	await seconds(0.4)
	check(range(3, 12).all(func(x): return cone.contains(Vector2(x, 1) * M)))


func test_cones_and_queries_find_the_ai_under_a_plain_guards_pivot():
	wall_2d(Vector2(0, 3 * M), Vector2(1, 3) * M)
	bake_2d()
	var actor: Node2D = place(Node2D.new(), Vector2.ZERO)
	var ai: Node = place(
		APSPerception2D.new(), Vector2.ZERO, place(Node2D.new(), Vector2.ZERO, actor)
	)
	var cone: Node = place(APSVisionCone2D.new(), Vector2.ZERO, actor)
	var query: Node = configure(
		APSEqsQuery2D.new(), {profile = preset("queries/find_cover"), auto_run = false}
	)
	actor.add_child(query)
	var thief := player_2d(Vector2(8 * M, 0))
	await until_navigable(Vector2(19, 19) * M)
	await until_state(ai, thief, APS.STATE_TRACKED)
	check(cone.contains(thief.position))
	var results := []
	query.query_finished.connect(results.append)
	query.run_query()
	await until(func(): return results.any(func(it): return it.status == APS.QUERY_READY))


func _cone_of(ai: Node) -> APSVisionCone2D:
	return place(APSVisionCone2D.new(), Vector2.ZERO, ai.get_parent())
