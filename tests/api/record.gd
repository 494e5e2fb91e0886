extends SceneTree
## Adds new names to the listing, for `cargo xtask api`. It refuses to drop a promise.

const Listing := preload("res://tests/api/listing.gd")


func _initialize():
	var current := Listing.current()
	var promised := Listing.promised()
	var broken := Listing.only_in(promised, current)
	if broken:
		printerr("Games may rely on these, which have gone or changed:\n", "\n".join(broken))
		quit(1)
		return
	for line in Listing.only_in(current, promised):
		print("Added ", line)
	FileAccess.open(Listing.PROMISES, FileAccess.WRITE).store_line("\n".join(current))
	quit()
