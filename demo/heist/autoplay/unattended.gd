extends "res://demo/heist/autoplay/routes.gd"
## With no display, plays both routes and prints the events. The exit code is 0 if the careful route
## wins with no alarm.


func _ready() -> void:
	print("There is no display, so a scripted player takes over.")
	heist.overheard.connect(func(who: String, words: String) -> void: _tell(who + ": " + words))
	heist.loot.changed.connect(_on_loot_changed)
	heist.ended.connect(func(is_won: bool) -> void: _tell("Got away." if is_won else "Caught."))
	for cone: Node3D in heist.find_children("VisionCone"):
		cone.hide()
	# Do not overwrite the player's own save.
	var folder := DirAccess.create_temp("heist")
	heist.quick_save.path = folder.get_current_dir().path_join("unattended.save")
	await tap(KEY_F5)
	print("\nFirst, carelessly:")
	await play_carelessly()
	await wait_for(func() -> bool: return heist.is_over)
	await tap(KEY_F9)
	print("\nThen from the quick save, carefully:")
	await play_carefully()
	get_tree().quit(0 if heist.is_over and heist.loot.is_taken and heist.alarms == 0 else 1)


func _on_loot_changed() -> void:
	if heist.loot.is_taken:
		_tell("The jewel is taken.")


func _tell(news: String) -> void:
	print("%6.1f s  %s" % [heist.elapsed, news])
