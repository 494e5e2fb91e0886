@tool
extends "res://tests/editor/support/editing.gd"
## Every class and member has help, on the page that F1 shows.

const NO_HELP := "There is currently no description"
const RANGE := "(?i)from -?[\\d.]+ .*to |[\\d.]+ or more|any amount"
## From how a slider's hint ends to the unit that the help must name.
const UNITS := {
	":m": "metres",
	":s": "seconds",
	":m/s": "metres a second",
	":/s": "second",
	":°/s": "degrees a second",
	":%": "percent",
	",degrees": "degrees",
}


func _page(type: String) -> String:
	EditorInterface.get_script_editor().goto_help("class_name:" + type)
	await until(
		func(): return not get_tree().root.find_children(type, "EditorHelp", true, false).is_empty()
	)
	var help := get_tree().root.find_children(type, "EditorHelp", true, false)[0]
	var label: RichTextLabel = help.find_children("*", "RichTextLabel", true, false)[0]
	await until(func(): return type in label.get_parsed_text())
	return label.get_parsed_text().replace("\u00a0", " ")


## The text under the entry whose heading holds these words.
func _help(page: String, heading: String, what: String) -> String:
	for entry in page.split("●").slice(1):
		if heading in entry.get_slice("\n", 0):
			var lines := Array(entry.split("\n").slice(1))
			var indented := lines.filter(func(line): return line.begins_with("\t"))
			var text := "".join(indented).strip_edges()
			check(not text.is_empty() and NO_HELP not in text, what + " has no help")
			return text
	check(false, what + " is not on its page")
	return ""


func _check_number(property: Dictionary, help: String, what: String):
	var lists := [PROPERTY_HINT_LAYERS_3D_PHYSICS, PROPERTY_HINT_LAYERS_3D_NAVIGATION]
	lists.append(PROPERTY_HINT_LAYERS_2D_NAVIGATION)
	if property.hint in lists + [PROPERTY_HINT_ENUM, PROPERTY_HINT_FLAGS]:
		return
	check(property.hint == PROPERTY_HINT_RANGE, what + " has no slider")
	check(RegEx.create_from_string(RANGE).search(help) != null, what + " has no range: " + help)
	for ending: String in UNITS:
		if property.hint_string.ends_with(ending):
			check(UNITS[ending] in help.to_lower(), what + " has no unit: " + help)


func _check_class(type: String, page: String):
	var brief := RegEx.create_from_string("Inherits:.*\\s*\n\n\t\\w")
	check(brief.search(page) != null and NO_HELP not in page, type + " lacks some help")
	var accessors := []
	for property in ClassDB.class_get_property_list(type, true):
		if property.type == TYPE_NIL and not property.usage & PROPERTY_USAGE_NIL_IS_VARIANT:
			continue
		var what := "%s.%s" % [type, property.name]
		var getter := ClassDB.class_get_property_getter(type, property.name)
		accessors += [getter, ClassDB.class_get_property_setter(type, property.name)]
		var help := _help(page, getter + "() getter", what)
		if property.type in [TYPE_INT, TYPE_FLOAT] and property.usage & PROPERTY_USAGE_EDITOR:
			_check_number(property, help, what)
	var calls := (
		ClassDB.class_get_method_list(type, true) + ClassDB.class_get_signal_list(type, true)
	)
	for method in calls:
		var is_private: bool = (
			method.name.begins_with("_") and not method.flags & METHOD_FLAG_VIRTUAL
		)
		if not is_private and StringName(method.name) not in accessors:
			_help(page, " %s(" % method.name, "%s.%s" % [type, method.name])
	for constant in ClassDB.class_get_integer_constant_list(type, true):
		_help(page, " %s = " % constant, "%s.%s" % [type, constant])


func test_every_class_and_member_has_help():
	var types := Array(ClassDB.get_class_list()).filter(func(type): return type.begins_with("APS"))
	# The editor makes these, and no game can.
	types.erase("APSCandidatePicker")
	types.erase("APSEditorPlugin")
	check(types.size() > 40, "the classes are there")
	for type: String in types:
		_check_class(type, await _page(type))
