extends "res://tests/support/stage.gd"
## A game with a story to tell: the player is chased, hides, is heard, and peeks over a crate.


func _ready():
	Engine.time_scale = 4.0
	Engine.physics_ticks_per_second = 240
	APS.ambient_light = 0.5
	var posts := {GateGuard = 0.0, RoofGuard = 17.0, YardGuard = -60.0, TowerGuard = 60.0}
	for title in posts:
		guard({}, Vector3(posts[title], 0, 0)).get_parent().name = title
	wall(Vector3(4, 0, -7), Vector3(3, 3, 1)).name = "Shed"
	wall(Vector3(-3, 0, -9), Vector3(2, 1.2, 1)).name = "Crate"
	var hero := player(Vector3(0, 0, 50))
	await ticks(240)
	hero.position = Vector3(0, 0, -11)
	await ticks(300)
	hero.position = Vector3(4.5, 0, -8.5)
	await ticks(420)
	APS.emit_sound_at_location(Vector3(-5, 0, 2), preset("sounds/thrown_object"))
	await ticks(300)
	APS.emit_sound(hero, preset("sounds/sprint"))
	await ticks(240)
	hero.position = Vector3(-3.3, 0, -10)
	await ticks(240)
	get_node("GateGuard/APSPerception").remember(hero, &"the end")
	get_tree().paused = true
