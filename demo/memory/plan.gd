extends RefCounted
## Where a guard plans to look, and why.

var spot: Vector3
var why: String


func _init(where: Vector3, reason: String) -> void:
	spot = where
	why = reason
