extends "res://demo/heist/autoplay/hands.gd"
## Two ways to play the level. Both use only what the screen shows: guards' positions and facing.

@onready var _west: Node3D = heist.get_node(^"%WestGuard")
@onready var _vault: Node3D = heist.get_node(^"%VaultGuard")


## Through the grass and the window and back again, always behind a guard's back.
func play_carefully() -> void:
	hold(KEY_C)
	await go(-14.5, 4.0)
	await go(-14.0, -2.5)
	await wait_for(_is_west_leaving)
	hold(KEY_C, false)
	await go(-9.5, -5.0)
	await go(-5.9, -6.2)
	hold(KEY_C)
	await _climb()
	await go(-1.6, -7.0)
	await go(-0.9, -9.0)
	await wait_for(_are_both_leaving)
	await go(-0.9, -6.6)
	hold(KEY_C, false)
	await go(1.0, -6.6)
	await go(3.6, -7.9)
	await tap(KEY_E)
	await go(1.0, -6.6)
	await go(-0.9, -6.6)
	hold(KEY_C)
	await go(-0.9, -9.0)
	await wait_for(_are_both_leaving)
	hold(KEY_C, false)
	await go(-1.4, -7.0)
	await go(-4.2, -6.3)
	await _climb()
	await go(-10.8, -4.4)
	await tap(KEY_E)
	await go(-14.0, -2.5)
	hold(KEY_C)
	await go(-14.5, 4.0)
	await go(-14.5, 7.5)


## Walks into the lamplight, hides in the grass when seen, and comes out too soon.
func play_carelessly() -> void:
	hold(KEY_C)
	await go(-14.5, 4.0)
	await go(-14.0, -2.4)
	await wait_for(func() -> bool: return _west.position.z > 4.0 and _facing(_west).z < -0.5)
	hold(KEY_C, false)
	await go(-12.2, -3.8)
	await wait_for(func() -> bool: return heist.is_alarmed)
	hold(KEY_SHIFT)
	await go(-16.6, -2.8)
	hold(KEY_SHIFT, false)
	hold(KEY_C)
	await go(-16.8, 3.5)
	await wait_for(heist.search.is_searching)
	await pause(2.0)
	hold(KEY_C, false)
	await go(-12.5, -3.0)


func _climb() -> void:
	await tap(KEY_E)
	await wait_for(func() -> bool: return not heist.thief.is_climbing())


func _is_west_leaving() -> bool:
	return _facing(_west).z > 0.8 and _west.position.z > -3.5 and _west.position.z < 2.0


func _are_both_leaving() -> bool:
	return _is_west_leaving() and _facing(_vault).x > 0.8 and _vault.position.x > 5.0


func _facing(guard: Node3D) -> Vector3:
	return -guard.global_basis.z
