@tool
extends "res://tests/editor/support/editing.gd"
## The words for a query tester in the editor.

var tester: APSEqsQueryTester:
	get:
		return edited().get_node("Tester")


## A profile's parts, as in part("LineOfSightTest", {...}).
func part(kind: String, settings := {}) -> Resource:
	return configure(ClassDB.instantiate("APSEqs" + kind), settings)


## A tester at the origin, and a threat.
func add_tester(asked: APSEqsProfile, threat_at := Vector3(0, 0, -10)) -> APSEqsQueryTester:
	var threat := body(threat_at)
	threat.name = "Threat"
	var settings := {name = "Tester", profile = asked, threat_object = threat}
	return place(configure(APSEqsQueryTester.new(), settings))


## A navmesh around the static bodies under a node.
func navmesh_of(level: Node) -> NavigationMesh:
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	var geometry := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(mesh, geometry, level)
	NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)
	return mesh


## The text over the selected candidate.
func caption() -> String:
	var sketch := tester.get_node_or_null("APSQuerySketch")
	return sketch.get_child(0).text if sketch and sketch.get_child_count() > 0 else ""


func until_caption(words: String):
	if not await until(func(): return words in caption()):
		check(false, "expected %s in %s" % [words, caption()])
