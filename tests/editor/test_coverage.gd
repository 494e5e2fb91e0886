@tool
extends "res://tests/editor/support/recording.gd"
## Recording the open scene from the inspector.

const Level := preload("res://tests/coverage/recording.gd")

const STALE := "has changed since"


func _mesh_id(coverage: Node) -> int:
	return coverage.get_node("APSCoverageFloor").mesh.get_rid().get_id()


func test_one_button_records_and_the_markers_and_the_slider_are_followed():
	Level.build(self)
	var coverage: APSCoverage = (await edit()).get_node("APSCoverage")
	await record(coverage)
	await until_panel_says("There is an unseen route")
	var labels := coverage.get_node("APSCoverageRoute").get_children().map(func(it): return it.text)
	check(labels[0].begins_with("Wait") and labels[-1].begins_with("Unseen"), str(labels))
	var heat := _mesh_id(coverage)
	await frames()
	equal(_mesh_id(coverage), heat, "an idle editor draws nothing again:")
	coverage.preview_time = 2
	await frames()
	check(_mesh_id(coverage) != heat, "the slider shows another drawing")
	coverage.speed = 0.2
	await until_panel_says("There is no unseen route")
	coverage.goal.position = Level.FROM + Vector3.LEFT
	await until_panel_says("There is an unseen route")
	var path := coverage.data.resource_path
	coverage = (await reopen()).get_node("APSCoverage")
	equal([coverage.data.resource_path, coverage.preview_time], [path, 0.0])
	check(
		FileAccess.get_file_as_bytes(edited().scene_file_path).size() < 20000, "the scene is small"
	)
	await select(coverage)
	await seconds(2.5)
	check(STALE not in panel_text(), "markers, saving and reopening change nothing")

	var ai: APSPerception = edited().get_node("Guard/APSPerception")
	var shape: BoxShape3D = edited().get_node("Wall").get_child(0).shape
	for change in [[ai.get_parent(), "position", Vector3.LEFT], [shape, "size", Vector3.ONE]]:
		var before = change[0].get(change[1])
		change[0].set(change[1], change[2])
		await until_panel_says(STALE)
		change[0].set(change[1], before)
		await until_panel_says(STALE, false)


func test_it_shows_progress_and_can_be_cancelled():
	Level.build(self).duration = 600
	var coverage: APSCoverage = (await edit()).get_node("APSCoverage")
	await select(coverage)
	panel_part("Button")[0].pressed.emit()
	await until(func(): return panel_part("ProgressBar")[0].value > 0, 120)
	await select(edited())
	await select(coverage)
	equal([panel_part("Button")[0].text, panel_part("ProgressBar")[0].visible], ["Cancel", true])
	panel_part("Button")[0].pressed.emit()
	await frames()
	equal(panel_part("Button")[0].text, "Record 600 s")
	check(coverage.data == null)


func test_in_2d():
	await open("res://addons/aps/example/first_guard_2d.tscn")
	EditorInterface.save_scene_as(new_path("tscn"), false)
	var coverage: APSCoverage2D = place(APSCoverage2D.new(), Vector2.ZERO, edited())
	coverage.owner = edited()
	coverage.duration = 5
	await record(coverage)
	await until_panel_says("Set Start and Goal")
	var shares := Array(coverage.get_cell_positions()).map(coverage.get_watched_share)
	check(shares.min() == 0 and shares.max() > 0.3, "some of it is watched")
	check(coverage.has_node("APSCoverageFloor"))
