extends "res://tests/worlds/chunks.gd"
## What games do on other threads.


func test_chunks_that_have_left_the_tree_can_be_freed_on_a_worker():
	player(Vector3(0, 0, -5))
	for lap in 20:
		var chunk: Node3D = place(Node3D.new())
		for index in 200:
			var actor: Node3D = place(Node3D.new(), Vector3(50 * index, 0, 0), chunk)
			place(APSPerception.new(), Vector3.ZERO, actor)
			place(APSCoverPoint.new(), Vector3.ZERO, actor)
		await ticks(3)
		remove_child(chunk)
		var task := WorkerThreadPool.add_task(func(): chunk.free())
		while not WorkerThreadPool.is_task_completed(task):
			APS.emit_sound_at_location(Vector3.ZERO, preset("sounds/footstep"))
			await get_tree().physics_frame
		WorkerThreadPool.wait_for_task_completion(task)
	equal(error_log.take(), [])


func test_a_refused_setter_keeps_the_old_value():
	var ai := guard()
	var target: APSTarget = player().get_node("APSTarget")
	var query := ring_asker()
	search = APSSearch.new()
	add_child(search)
	for change in [
		[ai, "enabled", false],
		[ai, "actor", self],
		[target, "team", &"red"],
		[volume(Vector3.ZERO, {}), "radius", 1.0],
		[query, "blackboard", {}],
		[query, "navigation_map", get_world_3d().navigation_map],
		[search, "max_range", 5.0],
		[APS, "ambient_light", 0.0],
		[APS, "random_seed", 5],
	]:
		var old = change[0].get(change[1])
		var attempt := func(): on_a_worker(func(): change[0].set(change[1], change[2]))
		await one_error([change[1], "main thread"], attempt)
		equal(change[0].get(change[1]), old, change[1])


func test_a_node_that_is_out_of_the_tree_can_be_set_up_on_a_worker():
	var ai := guard()
	var thief := player()
	await ticks(1)
	var actor := ai.get_parent()
	remove_child(actor)
	on_a_worker(func(): ai.enabled = false)
	add_child(actor)
	await seconds(1)
	equal([ai.enabled, ai.get_confidence(thief)], [false, 0.0])


func test_a_refused_query_call_changes_nothing():
	var board := {}
	var query := asker(question(generator("Ring")), {blackboard = board})
	await one_error(["run_query", "main thread"], on_a_worker.bind(query.run_query))
	equal([board, query.is_running()], [{}, false])
	query.run_query()
	await one_error(["cancel_query", "main thread"], on_a_worker.bind(query.cancel_query))
	equal([board, query.is_running()], [{&"Ai_TacticalResult": 0}, true])
