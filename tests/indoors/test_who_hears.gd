extends "res://tests/indoors/house.gd"
## Doors that are static bodies, and what must make no difference to who hears a sound.

const SOUNDS := ["footstep", "sprint", "gunshot", "explosion"]


## Each listener's loudness for each sound, within 60 ticks and one run of hearing.
func loudnesses(ais: Array, source: Node3D, just_before := func(): pass) -> Array:
	var beat := ceili(0.1 * Engine.physics_ticks_per_second / Engine.time_scale)
	var all := []
	for sound in SOUNDS:
		var logs := ais.map(func(ai): return SignalLog.new(ai))
		just_before.call()
		APS.emit_sound(source, preset("sounds/" + sound))
		for tick in 60 + beat:
			# The navigation server follows a shift on another thread, in real time.
			OS.delay_usec(300 if tick < 10 else 0)
			await ticks(1)
		all.append(
			logs.map(func(felt): return snappedf(felt.last("ai_hear").get("loudness", 0), 0.01))
		)
	return all


func crowded_house() -> Array:
	await build_house()
	door().sync_to_physics = false
	await bake_house()
	var ais := []
	for index in 16:
		var at := Vector3(
			index % 4 * 3.5 - 4.5, STOREY * (index % 3 >> 1), (index >> 2) * 3.7 - 5.5
		)
		ais.append(with_sense("hearing", {}, at))
	await seconds(0.5)
	return ais


func test_the_same_listeners_hear_at_any_tick_rate_time_scale_and_budget():
	var ais := await crowded_house()
	var source := body(NEXT_ROOM)
	APS.sound_budget = 0
	var expected := await loudnesses(ais, source)
	var counts := expected.map(func(heard): return 16 - heard.count(0.0))
	check(counts[0] > 0 and counts[0] < counts[1] and counts[1] < counts[3], str(counts))
	for it in [[20, 1, 2000], [20, 8, 1], [60, 0.1, 50], [60, 1, 1], [60, 8, 2000], [240, 1, 300]]:
		Engine.physics_ticks_per_second = it[0]
		Engine.time_scale = it[1]
		APS.sound_budget = it[2]
		await ticks(3)
		equal(await loudnesses(ais, source), expected, str(it))


func test_and_on_the_frame_of_a_shift_with_acoustics_or_without():
	var ais := await crowded_house()
	var source := body(NEXT_ROOM)
	var shift := func():
		position.x += 64
		APS.shift_origin(Vector3(64, 0, 0))
	var hearers := func(heard): return heard.map(func(it): return it > 0)
	var expected := await loudnesses(ais, source)
	equal((await loudnesses(ais, source, shift)).map(hearers), expected.map(hearers))
	acoustics.free()
	expected = await loudnesses(ais, source)
	equal(await loudnesses(ais, source, shift), expected)


func test_a_static_door_is_a_door_once_it_has_moved_or_if_the_navmesh_runs_under_it():
	await build_house()
	await bake_house()
	var ai := with_sense("hearing", {}, DOORWAY + Vector3.BACK * 2)
	var source := body(DOORWAY + Vector3.FORWARD * 2)
	var usual := door()
	var through_a_door := await loudness(ai, source)
	usual.free()
	var fixed := door("StaticBody3D")
	near(await loudness(ai, source), through_a_door, 0.01, "across the navmesh:")
	await bake_house()
	var through_a_wall := await loudness(ai, source)
	check(through_a_wall < through_a_door - 0.2, "baked in, it is a wall: %s" % through_a_wall)
	position.x += 64
	APS.shift_origin(Vector3(64, 0, 0))
	await settle()
	near(await loudness(ai, source), through_a_wall, 0.01, "moved with the origin:")
	fixed.position.x += 1.6
	await seconds(0.2)
	fixed.position.x -= 1.6
	near(await loudness(ai, source), through_a_door, 0.01, "opened and shut:")


func test_a_baked_door_that_loses_its_collision_lets_the_next_footstep_round():
	await build_house()
	var fixed := door("StaticBody3D")
	await bake_house()
	var ai := with_sense("hearing", {}, Vector3(1, 0, -0.5))
	var source := body(Vector3(1, 0, -3.5))
	for lose in [[fixed.get_child(0), "disabled", true, false], [fixed, "collision_layer", 0, 1]]:
		await loudness(ai, source)
		check(await loudness(ai, source, "footstep") < 0.05)
		lose[0].set(lose[1], lose[2])
		check(await loudness(ai, source, "footstep") > 0.3, lose[1])
		lose[0].set(lose[1], lose[3])
