extends "res://tests/bench/hiding.gd"
## One hiding query in 2D with no budget, against the baseline.

const Baseline2D := preload("res://tests/bench/2d/hiding_baseline.gd")
const Yard2D := preload("res://tests/bench/2d/yard.gd")


func run() -> void:
	var flat := Yard2D.new(yard)
	var solid_guards := yard.add_guards(3, 3)
	var threats := solid_guards.map(yard.threat_to).map(Yard2D.Boxes.flatten)
	var guards := flat.take_over(solid_guards)
	report("2D navigation polygons", flat.bake(), 0)
	# Godot and APS each build their map on other threads first.
	var map := flat.get_world_2d().navigation_map
	var at := guards[0].position
	var is_built := func():
		return (
			NavigationServer2D.map_get_iteration_id(map) > 0
			and NavigationServer2D.map_get_closest_point(map, at).is_equal_approx(at)
		)
	await time(func(): pass, is_built, true)
	await time_queries(Questions.footing(), {guards[0]: {}}, [], true)
	await compare(Baseline2D.new(flat.get_world_2d()), guards, threats, Yard2D.M)
