@tool
extends "res://tests/editor/support/editing.gd"
## The words for playing a game from the editor, and reading the Debugger's APS tab.

const Tab := preload("res://addons/aps/editor/debugger/tab.gd")


## Plays a scene, brings the tab forward, and returns it.
func debug(scene: String) -> Tab:
	var splits := EditorInterface.get_base_control().find_children(
		"APS", "HSplitContainer", true, false
	)
	var tab: Tab = splits.filter(func(split): return not split.is_queued_for_deletion())[0]
	# The editor must be done with the last game, whose view stays until the next one connects.
	await frames(10)
	tab.reset()
	tab.ai_list.set_filter("")
	EditorInterface.play_custom_scene(scene)
	await frames()
	var above: Node = tab
	while above:
		if above.has_method("make_visible"):
			above.make_visible()
		elif above is Control:
			above.show()
		above = above.get_parent()
	return tab


## The text of each row under this one.
func lines(parent: TreeItem) -> Array:
	return parent.get_children().map(text_of)


func text_of(row: TreeItem) -> String:
	return " | ".join(range(row.get_tree().columns).map(row.get_text))


## Waits until a row under this one matches the pattern, and returns it.
func row_like(parent: TreeItem, pattern: String, limit := 60.0) -> TreeItem:
	var is_match := func(row): return text_of(row).match(pattern)
	if not await until(func(): return parent.get_children().any(is_match), limit):
		failures.append("no row like %s among %s" % [pattern, lines(parent)])
		return parent
	return parent.get_children().filter(is_match)[0]
