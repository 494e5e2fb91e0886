extends "res://tests/bench/benchmark.gd"
## Six soldiers against a player who moves: `fighting_cover` against plain cover, and `flank`
## against a flank that ignores who sees its walk, and so goes no wider than 12 m.

const Fight := preload("res://tests/bench/fighting/fight.gd")
const Layout := preload("res://tests/bench/hunting/layout.gd")

const FIGHTS := 6
const SECONDS := 40
const FLANKS := 60


func run() -> void:
	var parent := yard.get_parent()
	parent.remove_child(yard)
	var plain_cover := _preset("find_cover").duplicate()
	plain_cover.ally_spacing = 0
	var covers := {"fighting_cover": _preset("fighting_cover"), "Plain cover": plain_cover}
	for title in Layout.NAMES + ["Arena"]:
		var layout := Layout.new(title)
		parent.add_child(layout)
		await layout.bake()
		for cover in covers:
			var tally := Fight.Tally.new()
			for index in FIGHTS:
				await Fight.new(layout, index).play(covers[cover], SECONDS, tally)
			for figure in tally.shares:
				report("%s, %s: %s, %%" % [title, cover, figure], tally.percent(figure), 1)
		await _compare_flanks(layout, title)
		layout.free()
	parent.add_child(yard)


func _compare_flanks(layout: Layout, title: String) -> void:
	var plain_flank := _preset("flank").duplicate(true)
	plain_flank.generator.radius_max = 12
	plain_flank.candidates = 64
	plain_flank.tests = plain_flank.tests.filter(func(it): return it is not APSEqsPathExposureTest)
	for test in plain_flank.tests:
		if test is APSEqsDirectionTest:
			test.curve = null
			test.weight = 3
	var flanks := {"flank": _preset("flank"), "Plain flank": plain_flank}
	for flank in flanks:
		var walks := []
		for index in FLANKS:
			walks.append(await Fight.new(layout, index).flank(flanks[flank]))
		walks = walks.filter(func(walk): return not walk.is_empty())
		var mean := func(key): return walks.reduce(func(sum, it): return sum + it[key], 0.0)
		report("%s, %s: walk in view, m" % [title, flank], mean.call("seen") / walks.size(), 1)
		report("%s, %s: angle, degrees" % [title, flank], mean.call("angle") / walks.size(), 0)


func _preset(title: String) -> APSEqsProfile:
	return load("res://addons/aps/presets/queries/%s.tres" % title)
