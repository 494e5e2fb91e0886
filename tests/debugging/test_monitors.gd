extends "res://tests/support/stage.gd"
## The custom monitors, each a mean over the last 60 ticks.


func monitor(title: String) -> float:
	return Performance.get_custom_monitor("APS/" + title)


func test_they_count_a_ticks_work():
	watcher({interval = 0.0}, {update_interval = 0.0})
	await seconds(1.5)
	equal(
		[monitor("Perceivers updated"), monitor("Rays"), monitor("Queries waiting")],
		[1.0, 0.0, 0.0]
	)
	check(monitor("Tick time (usec)") > 0.0)
	player()
	await seconds(1.5)
	equal(monitor("Rays"), 5.0, "five points:")
	var sheet: StaticBody3D = place(StaticBody3D.new(), Vector3(0, 0, 9))
	add_shape(sheet, QuadMesh.new().create_trimesh_shape(), Vector3.ZERO)
	await seconds(1.5)
	equal(monitor("Rays"), 6.0, "and one ray back, once the level has a one-sided face:")


func test_a_query_waits_for_a_navmesh_that_never_comes():
	place(configure(APSEqsQuery.new(), {profile = preset("queries/flank")}), Vector3.ZERO, body())
	await seconds(1.5)
	equal(monitor("Queries waiting"), 1.0)
