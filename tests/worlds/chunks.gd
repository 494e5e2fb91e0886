extends "res://tests/search/searching.gd"
## The words for levels that load, unload and move.


## A mesh of `side` by `side` squares, each `size` metres across, around its origin.
static func grid(side: int, size: float) -> NavigationMesh:
	var mesh := NavigationMesh.new()
	var points := PackedVector3Array()
	for z in side + 1:
		for x in side + 1:
			points.append(Vector3(x - side / 2.0, 0, z - side / 2.0) * size)
	mesh.vertices = points
	for z in side:
		for x in side:
			var first := z * (side + 1) + x
			mesh.add_polygon([first, first + 1, first + side + 2, first + side + 1])
	return mesh


func region(mesh: NavigationMesh, at := Vector3.ZERO, settings := {}, parent: Node = self):
	var made = configure(NavigationRegion3D.new(), settings.merged({navigation_mesh = mesh}))
	return place(made, at, parent)


func ring_asker(at := Vector3.ZERO) -> APSEqsQuery:
	return asker(question(generator("Ring")), {}, at)


## Runs a query in real time, which the server's threads need.
func run_paced(query: APSEqsQuery) -> APSEqsResult:
	var results := results_of(query)
	query.run_query()
	while results.is_empty():
		OS.delay_msec(3)
		await ticks(1)
	return results[0]


func on_a_worker(work: Callable):
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(work))
