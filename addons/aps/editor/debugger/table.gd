@tool
extends Tree
## A tree that is updated in place, so each report keeps the selection, folding and scroll position.

var _bar_size := Vector2i(Vector2(40, 8) * EditorInterface.get_editor_scale())
var _bars: Dictionary[int, Texture2D] = {}


func _init(title: String, column_count: int) -> void:
	name = title
	columns = column_count
	hide_root = true
	select_mode = SELECT_ROW
	scroll_horizontal_enabled = false
	size_flags_vertical = SIZE_EXPAND_FILL
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	for column in column_count:
		set_column_clip_content(column, true)
	create_item()


## The id of the top-level row that holds the selection.
func selected_id(default: Variant) -> Variant:
	var row := get_selected()
	while row and row.get_parent() != get_root():
		row = row.get_parent()
	return row.get_metadata(0) if row else default


## Sets a column's width in pixels, multiplied by the editor's scale.
func fix_width(column: int, width: float) -> void:
	set_column_expand(column, false)
	set_column_custom_minimum_width(column, roundi(width * EditorInterface.get_editor_scale()))


## Gives `parent` one child row per record, in order, and returns the rows. `key` names the id.
func rows_for(parent: TreeItem, records: Array, key: String) -> Array[TreeItem]:
	var old: Dictionary[Variant, TreeItem] = {}
	for row in parent.get_children():
		old[row.get_metadata(0)] = row
	var rows: Array[TreeItem] = []
	for record: Dictionary in records:
		var row: TreeItem = old.get(record[key])
		old.erase(record[key])
		if row == null:
			row = parent.create_child()
			row.set_metadata(0, record[key])
			row.collapsed = parent != get_root()
		if rows.is_empty() and row != parent.get_first_child():
			row.move_before(parent.get_first_child())
		elif not rows.is_empty() and row != rows[-1].get_next():
			row.move_after(rows[-1])
		rows.append(row)
	for row: TreeItem in old.values():
		row.free()
	return rows


## Selects the first row, if none is selected.
func keep_a_selection() -> void:
	if get_selected() == null and get_root().get_first_child():
		get_root().get_first_child().select(0)


## Fills a row's cells. Each cell's text is also its tooltip, since a narrow panel clips text.
func write(row: TreeItem, texts: Array[String]) -> void:
	for column in texts.size():
		row.set_text(column, texts[column])
		row.set_tooltip_text(column, texts[column])


## Shows a number in a cell, beside a bar that is full at 1.
func write_bar(row: TreeItem, column: int, value: float, color: Color) -> void:
	row.set_icon(column, _bar(roundi(clampf(value, 0.0, 1.0) * _bar_size.x)))
	row.set_icon_modulate(column, color)
	row.set_text(column, "%.2f" % value)


## A state's colour, made readable on the editor's theme.
static func legible(color: Color) -> Color:
	var base := EditorInterface.get_editor_theme().get_color(&"base_color", &"Editor")
	return color.darkened(0.4) if base.get_luminance() > 0.5 else color


# An icon and not custom drawing, which a selected row would paint over.
func _bar(pixels: int) -> Texture2D:
	if not _bars.has(pixels):
		var image := Image.create_empty(_bar_size.x, _bar_size.y, false, Image.FORMAT_RGBA8)
		image.fill(Color(1, 1, 1, 0.2))
		image.fill_rect(Rect2i(0, 0, pixels, _bar_size.y), Color.WHITE)
		_bars[pixels] = ImageTexture.create_from_image(image)
	return _bars[pixels]
