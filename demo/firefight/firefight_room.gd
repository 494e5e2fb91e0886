extends "res://demo/common/room.gd"
## The player fires at the nearest soldier, or from a crouch lobs a grenade at its feet.

const Ripple := preload("res://demo/common/marks/ripple.gd")
const Soldier := preload("res://demo/firefight/soldier.gd")
const Tracer := preload("res://demo/common/marks/tracer.gd")


func _act() -> void:
	var squad := $Soldiers.get_children()
	var gap := func(it: Node3D) -> float: return it.position.distance_to(player.position)
	var gaps := squad.map(gap)
	var at := (squad[gaps.find(gaps.min())] as Soldier).position + Vector3(0.3, 0.0, 0.6)
	if not player.is_crouched:
		Tracer.flash(self, player.position + Vector3.UP * 1.5, at + Vector3.UP * 1.5, Color.WHITE)
		APS.report_shot(player, player.position + Vector3.UP * 1.5, at + Vector3.UP * 1.5)
		return
	Ripple.spread(self, at, 1.0, Palette.ALERT)
	for soldier: Soldier in squad.filter(
		func(it: Soldier) -> bool: return it.position.distance_to(at) < 6.0
	):
		soldier.perception.report_place(at, &"Danger", 0.3)
	await create_tween().tween_interval(2.5).finished
	Ripple.spread(self, at, 5.0, Palette.ALERT)
	for soldier: Soldier in squad:
		soldier.perception.forget_place(at, &"Danger")
