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


func test_the_tab_shows_relations_disguises_and_calls():
	var tab := await debug("res://tests/editor/support/social_game.tscn")
	var beliefs := tab.beliefs.get_root()
	await row_like(beliefs, "Maid | 0.00 | Undetected: neutral; vision *")
	await row_like(beliefs, "Spy | 0.00 | Undetected: disguised as guards; vision *")
	await row_like(beliefs, "Thug | * | Tracked: disguised as guards, but recognised; *")
	await row_like(tab.squads.get_root(), "Squad | Suspicious | calling in Thug, * s to go")
	await row_like(tab.memories.get_root(), "Maid | Relation | Neutral, to this AI alone")
	await row_like(tab.memories.get_root(), "Thug | Disguise | known when dressed as guards")
	equal(lines(tab.squads.get_root()).size(), 1)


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
	(await row_like(tab.ai_list.get_root(), "Walled*")).select(0)
	equal(lines(tab.beliefs.get_root()), [], "what was another guard's:")
	(await row_like(tab.ai_list.get_root(), "Seeing*")).select(0)
	equal(tab.graph._details, details)
	var row := tab.signals.get_root().get_first_child()
	var color := row.get_custom_color(1)
	row.clear_custom_color(1)
	tab.notification(Control.NOTIFICATION_THEME_CHANGED)
	await frames()
	equal(row.get_custom_color(1), color, "a change of theme colours it anew:")
	tab.ai_list.set_filter("wall")
	var rows := tab.ai_list.get_root().get_children()
	equal(rows.map(func(it): return it.visible), [false, true])


func test_it_draws_holds_and_answers_at_a_breakpoint():
	var tab := await debug("res://tests/editor/support/eventful_game.tscn")
	var detect := await row_like(tab.signals.get_root(), "* | ai_detect | *")
	await row_like(detect, "*Vision reads 0.94*")
	tab.hold_button.button_pressed = true
	var held := lines(tab.signals.get_root())
	tab.draw_button.button_pressed = true
	tab.draw_button.pressed.emit()
	# Once it is drawn, the game changes scene, and stops in a handler of the next guard's signal.
	var debugger := tab.get_parent().get_parent()
	var stops := []
	debugger.breaked.connect(func(is_stopped, _can, _why, _stack): stops.append(is_stopped))
	await until(func(): return true in stops, 60.0)
	equal(lines(tab.signals.get_root()), held)

	tab.hold_button.button_pressed = false
	tab.show()
	await row_like(tab.ai_list.get_root(), "Next | *")
	detect = await row_like(tab.signals.get_root(), "0.0 s ago | ai_detect | *")
	await row_like(detect, "*Vision reads 0.7*")
	equal(stops.back(), true, "still stopped:")
	tab.draw_button.button_pressed = false


func test_it_shows_a_2d_guard():
	var tab := await debug("res://tests/editor/support/game_2d.tscn")
	await row_like(tab.ai_list.get_root(), "Sentry | *")
	var suspect := await row_like(tab.signals.get_root(), "* | ai_suspect | *")
	check(text_of(suspect).ends_with("Player: vision 0.75"), text_of(suspect))
	await row_like(await row_like(tab.beliefs.get_root(), "Player | *"), "*at (320, 0) by vision*")


func test_the_list_says_each_guard_s_task_and_why():
	var tab := await debug("res://tests/editor/support/guarded_game.tscn")
	var list := tab.ai_list.get_root()
	await row_like(await row_like(list, "Chaser | *"), "Chase: detected Player 0 s ago; wary *")
	var task := await row_like(await row_like(list, "Idler | *"), "Patrol: keeping its post*")
	equal(lines(await row_like(list, "Camera | *")), [], "with no guard:")
	task.select(0)
	await until(func(): return tab._details.get("id") == task.get_parent().get_metadata(0))
	tab.ai_list.set_filter("patrol")
	equal(list.get_children().map(func(it): return it.visible), [false, true, false])
