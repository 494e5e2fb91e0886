@tool
extends "res://tests/editor/support/editing.gd"
## The words for an APSCoverage's panel in the inspector.


func panel_part(kind: String) -> Array:
	var panel := EditorInterface.get_inspector().find_child("APSCoveragePanel", true, false)
	return panel.find_children("*", kind, false, false) if panel else []


func panel_text() -> String:
	return " ".join(panel_part("Label").map(func(it): return it.text if it.visible else ""))


func until_panel_says(words: String, is_wanted := true):
	if not await until(func(): return (words in panel_text()) == is_wanted, 20):
		check(false, "%s: the panel says %s" % [words, panel_text()])


func record(coverage: Node):
	await select(coverage)
	var last: Resource = coverage.data
	panel_part("Button")[0].pressed.emit()
	await until(func(): return coverage.data != last, 240)
