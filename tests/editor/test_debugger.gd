@tool
extends "res://tests/editor/support/debugging.gd"
## The Debugger's APS tab, against a game that the editor plays.

const GAME := "res://tests/editor/support/watched_game.tscn"


func test_the_tab_says_why_one_guard_sees_and_another_does_not():
	var tab := await debug(GAME)
	await row_like(tab.ai_list.get_root(), "Seeing | Tracked")
	var belief := await row_like(tab.beliefs.get_root(), "Player | * | Tracked: vision 0.94")
	var vision := await row_like(belief, "vision | 0.94 | distance 0.94")
	await row_like(vision, "exposure | 1.00 | ")
	await row_like(belief, "last sensed |  | at (0.0, 0.0, -5.0) by vision*")
	var detect := await row_like(tab.signals.get_root(), "* | ai_detect | Player: vision 0.94")
	await row_like(detect, "*Vision reads 0.94*")
	await row_like(tab.memories.get_root(), "Player | met | *number 2.5")

	(await row_like(tab.ai_list.get_root(), "Walled | Undetected")).select(0)
	await row_like(tab.beliefs.get_root(), "Player | 0.00 | Undetected: Wall is in the way")
	equal(lines(tab.signals.get_root()), [])


func test_the_graph_holds_the_rise_and_the_last_report_outlasts_the_game():
	var tab := await debug(GAME)
	await row_like(tab.signals.get_root(), "*ai_track*")
	EditorInterface.stop_playing_scene()
	await frames()
	var details: Dictionary = tab.graph._details
	var levels := Array(details.subjects[0].series).map(func(sample): return sample.y)
	check(levels[0] < 0.15 and levels[-1] >= 0.6, "rises through the thresholds: %s" % [levels])
	equal(details.thresholds.map(func(line): return roundi(100 * line.level)), [15, 35, 60])
	var names: Array = details.marks.map(func(entry): return entry.name)
	equal(names, ["ai_suspect", "ai_telegraph", "ai_detect", "ai_track"])
	tab.ai_list.set_filter("wall")
	var rows := tab.ai_list.get_root().get_children()
	equal(rows.map(func(row): return row.visible), [false, true])
