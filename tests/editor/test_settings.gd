@tool
extends "res://tests/editor/support/editing.gd"
## Every setting of every class survives an edit, undo, redo, duplication, saving and reopening.

const Classes := preload("res://tests/editor/support/classes.gd")


func test_every_node():
	place(Node3D.new()).name = "Other"
	for kind in ["Node2D", "APSSearch", "APSPerception", "APSPerception2D"]:
		get_node("Other").add_child(configure(ClassDB.instantiate(kind), {name = "Other" + kind}))
	var level := await edit()
	var expected := {}
	for kind in Classes.under(&"Node"):
		var node: Node = ClassDB.instantiate(kind)
		level.add_child(node, true)
		node.owner = level
		await select(node)
		expected[kind] = await _edit_everything(node)
		await press(KEY_D | KEY_MASK_CMD_OR_CTRL)
	check(expected.size() >= 7, "found the nodes")
	level = await reopen()
	for kind in expected:
		var nodes := level.find_children("*", kind, false)
		equal(nodes.map(Classes.values_of), [expected[kind], expected[kind]], kind)


func test_every_resource():
	await edit()
	var kinds := Classes.under(&"Resource")
	check(kinds.size() >= 30, "found the resources")
	for kind in kinds:
		var path := new_path("tres")
		ResourceSaver.save(ClassDB.instantiate(kind), path)
		var resource := load(path)
		EditorInterface.edit_resource(resource)
		await frames()
		var expected := await _edit_everything(resource)
		equal(Classes.values_of(resource.duplicate(true)), expected, kind + " duplicated:")
		ResourceSaver.save(resource)
		var reopened := ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
		equal(Classes.values_of(reopened), expected, kind + " reopened:")


## Changes each setting as the inspector does, undoes it all, redoes it all, and returns the values.
func _edit_everything(object: Object) -> Dictionary:
	var before := Classes.values_of(object)
	var wanted := {}
	var manager := EditorInterface.get_editor_undo_redo()
	for property in Classes.settings_of(object):
		var value = _other_value(property, object.get(property.name))
		wanted[property.name] = Classes.snapshot(value)
		check([wanted[property.name]] != [before[property.name]], "no new value for %s" % property)
		manager.create_action("Set " + property.name, UndoRedo.MERGE_DISABLE, object)
		manager.add_do_property(object, property.name, value)
		manager.add_undo_property(object, property.name, object.get(property.name))
		manager.commit_action()
	await frames()
	equal(Classes.values_of(object), wanted, object.get_class() + " edited:")
	for step in wanted.size():
		history(object).undo()
	equal(Classes.values_of(object), before, object.get_class() + " undone:")
	for step in wanted.size():
		history(object).redo()
	equal(Classes.values_of(object), wanted, object.get_class() + " redone:")
	return wanted


func _other_value(property: Dictionary, value):
	var hints: PackedStringArray = property.hint_string.split(",")
	var other = value
	match property.type:
		TYPE_BOOL:
			other = not value
		TYPE_INT when property.hint == PROPERTY_HINT_ENUM:
			var choices := Array(hints).map(func(hint): return int(hint.get_slice(":", 1)))
			other = choices.filter(func(choice): return choice != value).back()
		TYPE_INT:
			other = value - 1 if value > 1 else value + 1
		TYPE_FLOAT:
			other = 0.625 if value != 0.625 else 0.375
			other *= 32 if "px" in property.hint_string else 1
		TYPE_STRING, TYPE_STRING_NAME:
			other = type_convert("edited", property.type)
		TYPE_COLOR:
			other = value.inverted()
		TYPE_VECTOR2:
			other = value + Vector2(32, 64)
		TYPE_VECTOR3:
			other = value + Vector3(1, 2, 3)
		TYPE_PACKED_BYTE_ARRAY:
			other = value + PackedByteArray([1])
		TYPE_DICTIONARY:
			other = value.duplicate()
			other[&"smell"] = 0.5
		TYPE_ARRAY when value.get_typed_builtin() == TYPE_STRING_NAME:
			other = value.duplicate()
			other.append(StringName(hints[-1]))
		TYPE_ARRAY:
			other = value.duplicate()
			other.append(_make(value.get_typed_class_name(), "APSEqsLightTest"))
		TYPE_OBJECT when property.hint == PROPERTY_HINT_NODE_TYPE:
			other = edited().find_children("Other*", hints[0])[0]
		TYPE_OBJECT:
			other = _make(hints[0], "APSEqsGridGenerator")
	return other


## A slot that takes several classes says only "Resource".
func _make(kind: String, failing_that: String) -> Resource:
	return ClassDB.instantiate(failing_that if kind == "Resource" else kind)
