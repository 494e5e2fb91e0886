@tool
extends "table.gd"
## The selected AI's belief about each target and place, with each sense's reading.


func _init() -> void:
	super("Beliefs", 3)
	fix_width(0, 180.0)
	fix_width(1, 92.0)


func show_subjects(subjects: Array) -> void:
	var rows := rows_for(get_root(), subjects, "id")
	for index in rows.size():
		_show_subject(rows[index], subjects[index])
	keep_a_selection()


func _show_subject(row: TreeItem, subject: Dictionary) -> void:
	var color := legible(subject.color)
	write(row, [subject.name, "", "%s: %s" % [subject.state, subject.verdict]])
	write_bar(row, 1, subject.confidence, color)
	row.set_custom_color(2, color)

	var parts: Array = subject.senses.duplicate()
	if subject.facts:
		parts.append({"name": "last sensed"})
	var rows := rows_for(row, parts, "name")
	for index: int in subject.senses.size():
		_show_sense(rows[index], parts[index])
	if subject.facts:
		write(rows[-1], [parts[-1].name, "", subject.facts])


func _show_sense(row: TreeItem, sense: Dictionary) -> void:
	var accent := get_theme_color(&"accent_color", &"Editor")
	write(row, [sense.name, "", _explain(sense)])
	write_bar(row, 1, sense.reading, accent)
	var rows := rows_for(row, sense.factors, "name")
	for index in rows.size():
		rows[index].set_text(0, sense.factors[index].name)
		write_bar(rows[index], 1, sense.factors[index].value, accent)


## What blocked a sense, and the factors that change its reading, lowest first.
func _explain(sense: Dictionary) -> String:
	var telling: Array = sense.factors.filter(_makes_a_difference) if sense.reading > 0.0 else []
	telling.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a.value < b.value)
	var parts: Array[String] = [
		sense.blocker,
		" × ".join(telling.map(_term)),
		"partly behind %s" % sense.occluder if sense.occluder else "",
	]
	return "; ".join(parts.filter(func(part: String) -> bool: return part != ""))


func _makes_a_difference(factor: Dictionary) -> bool:
	return absf(factor.value - 1.0) >= 0.005


func _term(factor: Dictionary) -> String:
	return "%s %.2f" % [factor.name, factor.value]
