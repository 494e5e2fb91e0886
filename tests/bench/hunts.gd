extends "res://tests/bench/benchmark.gd"
## Three searchers hunt a target with APSSearch, and again by the usual method. Times are game time.

const Hunt := preload("res://tests/bench/hunting/hunt.gd")
const Layout := preload("res://tests/bench/hunting/layout.gd")
const Plot := preload("res://tests/bench/hunting/plot.gd")

## For each layout. The target hides in every other one, and keeps sneaking in the rest.
const HUNTS := 72
## Time runs this much faster, so that a tick is a twentieth of a second.
const HASTE := 3
const LIGHTS := {Night = 0.4, Daylight = 1.0}
## How fast each method's radius grows, in metres a second. APSSearch has none. Of 0.5, 1 and 2,
## this is what serves the usual method best.
const GROWTH := {APSSearch = 0.0, usual = 1.0}


func run() -> void:
	var parent := yard.get_parent()
	parent.remove_child(yard)
	Engine.time_scale = HASTE
	APS.search_budget *= HASTE
	for time_of_day in LIGHTS:
		APS.ambient_light = LIGHTS[time_of_day]
		var times := {}
		for title in Layout.NAMES:
			await _hunt_in(title, parent, times)
		for group in times:
			_report_on("%s, %s" % [time_of_day, group], times[group])
	parent.add_child(yard)


## Adds the seconds of each hunt in one layout to `times`, by group and then by method.
func _hunt_in(title: String, parent: Node, times: Dictionary) -> void:
	var layout := Layout.new(title)
	parent.add_child(layout)
	await layout.bake()
	for index in HUNTS:
		await parent.get_tree().physics_frame
		var plot := Plot.new(layout, index)
		var sneaks := index % 2 == 1
		for method in GROWTH:
			var seconds := await _play(layout, plot, GROWTH[method], sneaks)
			for group in ["all hunts", "target sneaks" if sneaks else "target hides", title]:
				times.get_or_add(group, {}).get_or_add(method, []).append(seconds)
	layout.free()


func _play(layout: Layout, plot: Plot, growth: float, sneaks: bool) -> float:
	var hunt := Hunt.new(layout, plot)
	hunt.growth = growth
	hunt.keeps_sneaking = sneaks
	layout.add_child(hunt)
	var seconds := await hunt.play()
	hunt.free()
	return seconds


func _report_on(group: String, times: Dictionary) -> void:
	for method in times:
		var found: int = times[method].filter(is_finite).size()
		report("%s: %s, median s" % [group, method], median(times[method]), 1)
		report("%s: %s, found, %%" % [group, method], 100.0 * found / times[method].size(), 0)
	report(group + ": share of the usual time", median(times.APSSearch) / median(times.usual))
