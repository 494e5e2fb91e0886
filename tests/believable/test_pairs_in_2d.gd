extends "res://tests/believable/test_pairs_in_3d.gd"
## Every scene of the 3D file again, seen from above.


func _init():
	is_flat = true
