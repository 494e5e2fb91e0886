extends "res://tests/support/stage.gd"
## Trails, with the presets.

var hare: CharacterBody3D
var trail: APSTrail


## Walks a target with a trail 30 m along +X, from just ahead of the origin, and takes it far away.
func lay_trail(settings := {}, stream := Vector2.ZERO):
	ground()
	hare = player(Vector3(0, 0, -2))
	trail = place(configure(APSTrail.new(), settings), Vector3.ZERO, hare)
	for step in 121:
		hare.position.x = step / 4.0
		trail.emitting = hare.position.x <= stream.x or hare.position.x >= stream.y
		await ticks(1)
	trail.emitting = false
	hare.position.y = -500


func follow(ai: APSPerception) -> Vector3:
	var walker: Node3D = ai.get_parent()
	for tick in 600:
		await ticks(1)
		if ai.get_trail_age(hare) >= 0:
			walker.position = walker.position.move_toward(ai.get_trail_point(hare), 0.1)
	return walker.position


func test_a_dog_follows_a_trail_to_its_end_or_to_a_stream():
	for case in [[Vector2.ZERO, 30], [Vector2(8, 24), 8]]:
		await lay_trail({}, case[0])
		var dog := guard({profile = preset("guard_dog")})
		var signals := SignalLog.new(dog)
		near(await follow(dog), Vector3(case[1], 0, -2), 0.01)
		var found := signals.of("ai_trail_found").map(func(it): return it.location.x)
		check(range(1, found.size()).all(func(at): return found[at] > found[at - 1]), str(found))
		equal([signals.story(), signals.last("ai_trail_found").target], [[], hare])
		await clear_level()


func test_a_guard_sees_footprints_on_the_floor_and_no_scent():
	for senses in [[&"smell"], [&"vision"]]:
		await lay_trail({senses = senses})
		var ai := guard()
		ai.get_parent().rotation.y = -PI / 2
		near(await follow(ai), Vector3(30, 0, -2) if &"vision" in senses else Vector3.ZERO, 0.01)
		await clear_level()


func test_spacing_and_lifetime_decide_which_marks_there_are():
	await lay_trail({spacing = 7, lifetime = 4})
	var ai := guard({profile = profile({smell = sense("smell")})}, Vector3(9, 0, -2))
	await seconds(0.5)
	equal(ai.get_trail_point(hare), Vector3(7, 0, -2))
	near(ai.get_trail_age(hare), 2.05, 0.05)
	await seconds(4)
	ai.get_parent().position.x = 14
	await seconds(1)
	equal(ai.get_trail_point(hare), Vector3(7, 0, -2))


func test_marks_outlast_their_node_and_a_pause_but_not_their_actor():
	await lay_trail({lifetime = 4})
	trail.free()
	get_tree().paused = true
	await seconds(5)
	get_tree().paused = false
	var signals := SignalLog.new(with_sense("smell"))
	await seconds(0.5)
	equal(signals.count("ai_trail_found"), 1)
	hare.free()
	signals = SignalLog.new(with_sense("smell"))
	await seconds(0.5)
	equal(signals.entries, [])


func test_senses_can_be_edited_in_place_and_an_unknown_one_is_refused():
	hare = player()
	trail = place(APSTrail.new(), Vector3.ZERO, hare.get_node("APSTarget"))
	await one_error(["senses", "hearing"], trail.set.bind(&"senses", [&"hearing"]))
	trail.senses.append(&"vision")
	var ai := guard()
	await seconds(0.5)
	equal([trail.senses, ai.get_trail_point(hare)], [[&"smell", &"vision"], hare.position])


func test_debug_draw_draws_the_marks():
	await lay_trail({debug_draw = true})
	check(get_viewport().find_child("APSDebugDraw*", true, false) != null)
	trail.debug_draw = false
	await ticks(2)
	check(get_viewport().find_child("APSDebugDraw*", true, false) == null)
