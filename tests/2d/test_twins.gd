extends "res://tests/2d/plane.gd"
## 2D has every member that 3D has, and gives the same answers in the same level.

const Listing := preload("res://tests/api/listing.gd")

## What makes no sense in a plane. A property's accessors go with it.
const ONLY_3D := [
	"APS.set_sun_direction",
	"APSCoverPoint.quality",
	"APSCoverage.crouched_height",
	"APSCoverage.standing_height",
	"APSPerception.eye_height_offset",
	"APSPerception.eye_socket_alignment",
	"APSPerception.eye_socket_name",
	"APSPerception.use_model_front",
	"APSSearch.target_height",
	"APSSmellSense.wind_direction",
	"APSVisibilitySample.offset",
	"APSVisionCone.crouched_height",
	"APSVisionCone.standing_height",
]


func is_3d(line: String, twinned: Array) -> bool:
	var types := RegEx.create_from_string("\\w+").search_all(line.substr(line.find(" ")))
	var is_spatial := func(type): return type in twinned or "3D" in type or "Vector3" in type
	return types.any(func(found): return is_spatial.call(found.get_string()))


func test_every_3d_member_has_a_2d_twin():
	# Defaults differ, since they are in pixels.
	var defaults := RegEx.create_from_string(" = (\\w+\\([^)]*\\)|[^,)]*)")
	var lines := Listing.current().map(func(line): return defaults.sub(line, "", true))
	var twinned := Array(ClassDB.get_class_list()).filter(
		func(type): return type.begins_with("APS") and ClassDB.class_exists(type + "2D")
	)
	var excused := {}
	for line: String in lines:
		var type := line.get_slice(" ", 0)
		if type.ends_with("2D") or not (type in twinned or is_3d(line, twinned)):
			continue
		var member := RegEx.create_from_string("\\w+").search_all(line)[2].get_string()
		var twin := line.replace("3D", "2D").replace("Vector3", "Vector2")
		for named in twinned:
			twin = RegEx.create_from_string("\\b%s\\b" % named).sub(twin, named + "2D", true)
		if type not in twinned:
			twin = RegEx.create_from_string(" %s\\b" % member).sub(twin, " %s_2d" % member)
		var names := [member, member.trim_prefix("get_"), member.trim_prefix("set_")]
		var excuses := names.map(func(it): return type + "." + it).filter(ONLY_3D.has)
		if excuses:
			excused[excuses[0]] = true
		equal(twin in lines, excuses.is_empty(), "%s has the twin %s:" % [line, twin])
	equal([excused.size(), twinned.size()], [ONLY_3D.size(), 21])


func lifted(point: Vector2) -> Vector3:
	return Vector3(point.x, 0, point.y) / M


## The same seeded walls in both dimensions.
func build_both(random: RandomNumberGenerator):
	for index in 14:
		var at := Vector2.from_angle(random.randf() * TAU) * random.randf_range(3, 12) * M
		var size := Vector2(random.randf_range(1, 4), random.randf_range(0.5, 2)) * M
		var angle := random.randf() * TAU
		wall_2d(at, size).rotation = angle
		wall(lifted(at), lifted(size) + Vector3.UP * 4).rotate_y(-angle)


func test_the_same_level_gives_the_same_signals_within_a_tick():
	for level_seed in 3:
		build_both(configure(RandomNumberGenerator.new(), {seed = level_seed}))
		# Every AI works on every tick, since AIs are otherwise staggered.
		var own := profile({vision = sense("vision", {interval = 0.0}), hearing = sense("hearing")})
		configure(own, {update_interval = 0.0, min_time_in_lost = 1.0, min_time_remembered = 1.0})
		own.hearing.interval = 0.0
		var ais := [guard({profile = own}), guard_2d({profile = own})]
		ais[0].rotate_y(-PI / 2)
		# Level with the eyes, the 3D body has the points of the 2D body.
		var samples := [[0.0, 1.0], [0.27, 0.6], [-0.27, 0.6]].map(
			func(it): return sample(Vector3(it[0], EYE_HEIGHT, 0), it[1])
		)
		var thieves := [
			player(Vector3.RIGHT * 14, {visibility_samples = samples}),
			player_2d(Vector2.RIGHT * 14 * M)
		]
		var mouth: Node3D = place(Node3D.new(), Vector3.UP * EYE_HEIGHT, thieves[0])
		var logs := ais.map(SignalLog.new)
		for tick in 900:
			thieves[1].position = Vector2.from_angle(1.6 * sin(tick / 140.0)) * 14 * M
			thieves[0].position = lifted(thieves[1].position)
			thieves[0].look_at(Vector3.ZERO)
			if tick % 400 == 250:
				[mouth, thieves[1]].map(APS.emit_sound.bind(preset("sounds/gunshot")))
			await ticks(1)
		var entries := logs.map(
			func(it): return it.entries.filter(func(entry): return entry.signal != "ai_see")
		)
		var names := entries.map(func(all): return all.map(func(entry): return entry.signal))
		if equal(names[1], names[0]) and check(names[0].size() > 10):
			for index in names[0].size():
				near(entries[1][index].time, entries[0][index].time, 1.01 / 60, names[0][index])
		await clear_level()


func test_the_same_level_gives_the_same_query_winners():
	for level_seed in 3:
		var random: RandomNumberGenerator = configure(
			RandomNumberGenerator.new(), {seed = level_seed}
		)
		build_both(random)
		ground()
		await ticks(2)
		var polygon := bake_2d().navigation_polygon
		var mesh := NavigationMesh.new()
		mesh.vertices = Array(polygon.vertices).map(lifted)
		for index in polygon.get_polygon_count():
			mesh.add_polygon(polygon.get_polygon(index))
		place(configure(NavigationRegion3D.new(), {navigation_mesh = mesh}))
		await until_navigable(Vector2.ZERO)
		var threat := Vector2.from_angle(random.randf() * TAU) * 15 * M
		for kind in ["find_cover", "flank", "hidden_spawn"]:
			var queries := [asker(preset("queries/" + kind)), asker_2d(preset("queries/" + kind))]
			queries[0].set_context(&"Threat", lifted(threat))
			queries[1].set_context(&"Threat", threat)
			APS.random_seed = 1
			var solid := await run(queries[0])
			APS.random_seed = 1
			var flat := await run_2d(queries[1])
			check(solid.success and flat.success, kind)
			near(lifted(flat.best_position), solid.best_position, 0.01, kind)
			await ticks(1)
			queries.map(func(query): query.get_parent().free())
		await clear_level()
