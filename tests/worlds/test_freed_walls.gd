extends "res://tests/2d/plane.gd"
## A ray can hit a body or a shape that no node has. With a physics thread, what a game frees during
## a tick stays in the physics space until the tick ends.

## Enough guards that one of them looks on every tick.
const GUARDS := 12


## Runs an action in the middle of APS's tick, just before the rays are cast.
class Wrecker:
	extends Node3D
	var actions := []

	func get_aps_stance():
		if actions:
			actions.pop_back().call()
		return APS.STANCE_AUTO


## The guards must see the thief once `wreck` has taken the wall away, and not before.
func check_wreck(guards: Array, thief: Node, wreck: Callable):
	var wrecker: Wrecker = place(Wrecker.new(), Vector3(500, 0, 0))
	mark(wrecker)
	equal(await blocker(guards[0], thief), APS.BLOCKER_OCCLUDED)
	wrecker.actions.append(wreck)
	await ticks(2)
	equal(await blocker(guards[0], thief), APS.BLOCKER_NONE)
	equal(error_log.take(), [])
	await clear_level()


func ways_to_wreck() -> Array:
	return [
		func(solid): solid.free(),
		func(solid): solid.get_child(0).free(),
		func(solid): solid.get_child(0).shape = null,
	]


func test_a_wall_or_its_shape_can_be_freed_during_a_tick():
	for kind in ["StaticBody3D", "CharacterBody3D"]:
		for way in ways_to_wreck():
			var guards := range(GUARDS).map(func(index): return guard({}, Vector3(index - 6, 0, 0)))
			var solid: Node3D = place(ClassDB.instantiate(kind), Vector3(0, 0, -4))
			add_box(solid, Vector3.ZERO, Vector3(40, 9, 0.2))
			await check_wreck(guards, player(Vector3(0, 0, -9)), way.bind(solid))


func test_a_2d_wall_or_its_shape_can_be_freed_during_a_tick():
	for kind in ["StaticBody2D", "CharacterBody2D"]:
		for way in ways_to_wreck():
			var guards := range(GUARDS).map(func(index): return guard_2d({}, cell(0, index - 6)))
			var solid := wall_2d(cell(4, 0), Vector2(8, 40 * M), kind)
			await check_wreck(guards, player_2d(cell(9, 0)), way.bind(solid))


func test_a_2d_shape_that_only_the_server_has_blocks_sight():
	var ai := guard_2d()
	var thief := player_2d()
	var holder: StaticBody2D = place(StaticBody2D.new(), Vector2(3 * M, 0))
	var shape: Shape2D = configure(RectangleShape2D.new(), {size = Vector2(8, 4 * M)})
	PhysicsServer2D.body_add_shape(holder.get_rid(), shape.get_rid())
	equal(await blocker(ai, thief), APS.BLOCKER_OCCLUDED)
	equal(ai.explain(thief).get_occluder(&"vision"), holder)


func test_a_2d_server_body_blocks_sight_after_its_node_is_freed():
	var ai := guard_2d()
	var thief := player_2d()
	var named := wall_2d(cell(0, 50))
	var shape: Shape2D = named.get_child(0).shape
	var solid := PhysicsServer2D.body_create()
	PhysicsServer2D.body_set_mode(solid, PhysicsServer2D.BODY_MODE_STATIC)
	PhysicsServer2D.body_add_shape(solid, shape.get_rid(), Transform2D(0, Vector2(3 * M, 0)))
	PhysicsServer2D.body_attach_object_instance_id(solid, named.get_instance_id())
	PhysicsServer2D.body_set_space(solid, named.get_world_2d().space)
	equal(await blocker(ai, thief), APS.BLOCKER_OCCLUDED)
	named.free()
	equal(await blocker(ai, thief), APS.BLOCKER_OCCLUDED)
	PhysicsServer2D.free_rid(solid)
