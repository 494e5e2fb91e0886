extends SceneTree
## Takes one picture in a running game.

const Photographer := preload("res://tests/screenshots/support/photographer.gd")


func _initialize():
	await process_frame
	quit(await Photographer.shoot(root))
