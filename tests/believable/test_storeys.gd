extends "res://tests/believable/cast.gd"
## What a nose and a memory make of floors, which only 3D has.


func test_neither_a_scent_nor_a_trail_passes_a_floor():
	for is_dog_upstairs in [false, true]:
		for is_one_sided in [false, true]:
			ground()
			if is_one_sided:
				var sheet: Mesh = configure(PlaneMesh.new(), {size = Vector2(60, 60)})
				add_shape(place(StaticBody3D.new()), sheet.create_trimesh_shape(), Vector3.UP * 3.3)
			else:
				wall(Vector3.UP * 3, Vector3(60, 0.3, 60))
			var lift := Vector3.UP * 3.3
			var dog = posted("guard_dog", lift if is_dog_upstairs else Vector3.ZERO)
			var marks := record(dog, "ai_trail_found")
			var target = thief(at(0, -4) + (Vector3.ZERO if is_dog_upstairs else lift))
			target.add_child(APSTrail.new())
			await go(target, target.position + at(3, 0))
			await seconds(3)
			equal(
				[dog.get_confidence(target), marks], [0.0, []], str([is_dog_upstairs, is_one_sided])
			)
			await clear_level()


func test_the_top_of_a_crate_is_no_floor():
	ground()
	wall(at(0, 3), Vector3(3, 1.2, 3))
	var dog := with_sense("smell", {max_range = 12})
	dog.eye_height_offset = 0.5
	var target = thief(Vector3(0, 1.2, 3.5))
	await seconds(3)
	check(dog.get_state(target) != APS.STATE_UNDETECTED, str(dog.explain(target)))


func test_a_last_known_position_moves_with_the_deck_but_not_on_the_quay():
	wall(Vector3(0, -0.5, -22), Vector3(200, 1, 10))
	var hull := deck(4)
	var ai = posted("soldier", at(0, -10), 0, hull)
	var aboard = thief(at(1, -14), {}, hull)
	var ashore = thief(at(6, -20))
	await seconds(2)
	aboard.position = at(0, 14)
	ashore.position = at(0, 200)
	await seconds(5)
	near(ai.get_last_known_position(aboard) - hull.position, at(1, -14), 1.0)
	near(ai.get_last_known_position(ashore), at(6, -20), 0.01)
