extends "res://tests/support/stage.gd"
## The points that a target's gizmo shows are the ones that vision looks for.


func test_a_speck_in_front_of_each_point_hides_the_target():
	var ai := watcher({min_exposure_to_register = 0, min_visible_points_standing = 1})
	var target := player()
	target.rotation_degrees.y = 25
	for point in target.get_node("APSTarget")._get_sample_points():
		check(await reading(ai, target) > 0.0, "seen while a point shows")
		var speck := StaticBody3D.new()
		add_box(speck, Vector3.ZERO, Vector3.ONE * 0.02)
		place(speck, point.move_toward(ai.get_eye_view_point().origin, 1.0))
	equal(await reading(ai, target), 0.0)
