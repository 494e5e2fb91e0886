@tool
extends RefCounted
## The changes of one drag. They apply at once, and then become one undo step or are cancelled.

## Maps [object, property] to its old value, in the order of the changes.
var _before: Dictionary[Array, Variant] = {}
var _notice: String


func change(object: Object, property: StringName, value: Variant) -> void:
	_before.get_or_add([object, property], object.get(property))
	object.set(property, value)


## Shows the user a notice, if the edit is kept.
func mention(notice: String) -> void:
	_notice = notice


func cancel() -> void:
	for key: Array in _before:
		key[0].set(key[1], _before[key])


func commit(title: String, node: Node) -> void:
	var history: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
	history.create_action(title, UndoRedo.MERGE_DISABLE, node)
	# A resource in its own file would otherwise use a different undo history from the scene.
	history.force_fixed_history()
	for key: Array in _before:
		history.add_do_property(key[0], key[1], key[0].get(key[1]))
		history.add_undo_property(key[0], key[1], _before[key])
	history.commit_action()
	if not _notice.is_empty():
		EditorInterface.get_editor_toaster().push_toast(_notice)
