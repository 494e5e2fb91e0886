@tool
extends RefCounted
## A level to record: a guard, and two ends that a wall lets meet only in front of that guard.

const FROM := Vector3(-7, 0, 2)
const TO := Vector3(7, 0, 2)


## Builds it in a test's level. With `turns`, the guard looks the other way after four seconds.
static func build(stage: Node, turns := true) -> APSCoverage:
	stage.wall(Vector3.DOWN, Vector3(20, 1, 20)).name = "Floor"
	stage.wall(Vector3(0, 0, 5.5), Vector3(0.3, 3, 10))
	var region := NavigationRegion3D.new()
	region.navigation_mesh = preload("res://tests/bench/boxes.gd").bake(stage)
	stage.place(region)
	var actor: Node3D = stage.guard({team = &"guards"}).get_parent()
	actor.name = "Guard"
	actor.set_script(preload("res://tests/coverage/turning.gd") if turns else null)
	var coverage: APSCoverage = stage.place(APSCoverage.new())
	coverage.duration = 15
	coverage.start = stage.place(Marker3D.new(), FROM, coverage)
	coverage.goal = stage.place(Marker3D.new(), TO, coverage)
	return coverage
