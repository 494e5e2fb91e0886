extends "res://tests/support/stage.gd"
## The words that query tests are written in.


## A floor 40 m across, with a navmesh baked around whatever walls the level has.
func bake() -> NavigationRegion3D:
	if not has_node("Ground"):
		wall(Vector3(0, -1, 0), Vector3(40, 1, 40)).name = "Ground"
		place(NavigationRegion3D.new()).name = "Region"
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	var geometry := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(mesh, geometry, self)
	NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)
	get_node("Region").navigation_mesh = mesh
	return get_node("Region")


func generator(kind: String, settings := {}) -> Resource:
	return configure(ClassDB.instantiate("APSEqs%sGenerator" % kind), settings)


func criterion(kind: String, settings := {}) -> Resource:
	return configure(ClassDB.instantiate("APSEqs%sTest" % kind), settings)


func context(context_name: StringName, kind: int, key := &"") -> APSEqsContext:
	return configure(APSEqsContext.new(), {context_name = context_name, kind = kind, key = key})


func question(source: Resource, tests := [], settings := {}) -> APSEqsProfile:
	return configure(configure(APSEqsProfile.new(), {generator = source, tests = tests}), settings)


## A question about markers at these distances to the east, which needs no navmesh.
func among(xs: Array, tests := [], settings := {}) -> APSEqsProfile:
	var group := StringName("spots%d" % get_child_count())
	for x in xs:
		place(Marker3D.new(), Vector3(x, 0, 0)).add_to_group(group)
	return question(generator("Group", {group = group}), tests, settings)


func nearest(settings := {}) -> Resource:
	return configure(criterion("Distance", {band_max = 20, prefer = APS.PREFER_NEARER}), settings)


## A query node under a body of its own, which waits to be run.
func asker(asked: APSEqsProfile, settings := {}, at := Vector3.ZERO) -> APSEqsQuery:
	var query: APSEqsQuery = configure(APSEqsQuery.new(), {profile = asked, auto_run = false})
	return place(configure(query, settings), Vector3.ZERO, body(at))


func run(query: APSEqsQuery) -> APSEqsResult:
	query.run_query()
	return await query.query_finished


## A list that gets each result of the query.
func results_of(query: APSEqsQuery) -> Array:
	var results := []
	query.query_finished.connect(func(result): results.append(result))
	return results
