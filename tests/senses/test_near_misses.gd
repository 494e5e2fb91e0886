extends "res://tests/2d/plane.gd"
## APS.report_shot.

const MUZZLE := Vector3(0, 1.5, 30)
const WALL := Vector3(0, 1.5, -10)


func test_only_those_within_two_metres_flinch_and_they_suspect_the_muzzle():
	var sniper := player(Vector3(0, 0, 31))
	var posts := [Vector3(1.9, 0, 0), Vector3(-2.1, 0, 0), Vector3(0, 0, -13), Vector3(0, -4, 0)]
	var guards := posts.map(func(at): return guard({}, at))
	var logs := guards.map(func(ai): return SignalLog.new(ai))
	await seconds(1)
	for shot in 5:
		APS.report_shot(sniper, MUZZLE, WALL)
		sniper.position.x += 3
		await seconds(0.2)
	equal(logs.map(func(it): return it.count("ai_near_miss")), [5, 0, 0, 0])
	equal(logs[0].last("ai_near_miss").shooter, sniper)
	near(logs[0].last("ai_near_miss").location, Vector3(0, 1.5, 0))
	equal(guards[0].get_state(sniper), APS.STATE_SUSPECTED)
	equal(guards[0].get_last_known_position(sniper), MUZZLE)
	equal(guards[1].get_state(sniper), APS.STATE_UNDETECTED)


func test_a_friends_shot_raises_no_suspicion_and_the_shooter_and_its_neighbour_do_not_flinch():
	var squad := [Vector3(0, 0, 30), Vector3(1, 0, 30), Vector3(1, 0, 0)].map(
		func(at): return guard({team = &"squad"}, at)
	)
	var logs := squad.map(func(ai): return SignalLog.new(ai))
	await seconds(1)
	APS.report_shot(squad[0].get_parent(), MUZZLE, WALL)
	await seconds(0.5)
	equal(logs.map(func(it): return it.entries.size()), [0, 0, 1])


func test_a_shot_with_no_shooter_is_a_place_and_survives_a_save_and_a_freed_guard():
	var ai := guard()
	var gone := guard({}, Vector3.LEFT)
	var signals := SignalLog.new(ai)
	await seconds(1)
	gone.get_parent().free()
	APS.report_shot(null, MUZZLE, WALL)
	APS.load_state(APS.save_state())
	await seconds(0.5)
	equal([signals.count("ai_near_miss"), signals.last("ai_place_changed").tag], [1, &"Shot"])
	await one_error(["from"], APS.report_shot.bind(null, Vector3.INF, WALL))


func test_in_2d():
	var sniper := player_2d(Vector2(-30 * M, 0))
	var logs := [1.9, 2.1].map(func(y): return SignalLog.new(guard_2d({}, Vector2(0, y * M))))
	logs.append(SignalLog.new(guard()))
	await seconds(1)
	APS.report_shot_2d(sniper, sniper.position, Vector2(10 * M, 0))
	await seconds(0.2)
	equal(logs.map(func(it): return it.count("ai_near_miss")), [1, 0, 0])
	equal(logs[0].story(), ["suspect"])
