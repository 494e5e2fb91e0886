extends "res://tests/support/stage.gd"
## Seeded play in a cluttered level. `cargo xtask bench guards` plays a whole hour.

const Garrison := preload("res://tests/guards/garrison.gd")


func test_nobody_stays_stuck():
	var layout: Node = place(Garrison.Layout.new("Rooms"))
	await layout.bake()
	var garrison := Garrison.new(layout, 1)
	await garrison.play(100)
	check(garrison.longest_stall < 5, "%s s at %s" % [garrison.longest_stall, garrison.stalled_at])
	check(garrison.guards.any(func(it): return it.is_wary()), "there was a chase")
