extends Node
## Saves and loads the game: APS.save_state() for what AIs know and do, and PROPERTIES for the rest.

## The properties to save for the nodes in each group.
const PROPERTIES: Dictionary[StringName, Array] = {
	&"heist": [&"elapsed", &"alarms", &"is_alarmed"],
	&"thief": [&"position", &"velocity", &"climb_from", &"climb_to"],
	&"cans": [&"left"],
	&"sentries": [&"transform", &"velocity"],
	&"guards": [&"ducked"],
	&"security_cameras": [&"time", &"pan"],
	&"lamps": [&"is_on"],
	&"loot": [&"is_taken"],
}

@export var path := "user://heist.save"


func save_game() -> Error:
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	var is_stored := file.store_var({&"game": _read_game(), &"aps": APS.save_state()})
	return OK if is_stored else ERR_FILE_CANT_WRITE


## A save that cannot be loaded changes nothing.
func load_game() -> Error:
	var file := FileAccess.open(path, FileAccess.READ)
	if file == null:
		return FileAccess.get_open_error()
	var save: Variant = file.get_var()
	if not (save is Dictionary and save.get(&"game") is Dictionary):
		return ERR_FILE_CORRUPT
	var before := _read_game()
	# Restore the actors first, so that APS does not count their jump as movement.
	_write_game(save.game)
	var error := APS.load_state(save.get(&"aps", PackedByteArray())) as Error
	if error != OK:
		_write_game(before)
	return error


func _read_game() -> Dictionary:
	var game := {}
	_for_each(
		func(node: Node, property: StringName, key: String) -> void: game[key] = node[property]
	)
	return game


func _write_game(game: Dictionary) -> void:
	_for_each(
		func(node: Node, property: StringName, key: String) -> void:
			node[property] = game.get(key, node[property])
	)


func _for_each(visit: Callable) -> void:
	for group in PROPERTIES:
		for node in get_tree().get_nodes_in_group(group):
			for property: StringName in PROPERTIES[group]:
				visit.call(node, property, "%s:%s" % [get_path_to(node), property])
