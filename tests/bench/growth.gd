extends "res://tests/bench/watching.gd"
## Work that must cost no more in a larger game. Each figure compares two sizes, ten times apart.


func run() -> void:
	await _compare("Saving one guard among 100 and 1,000", 100, _save_one)
	await _compare("A light reading among 50 and 500 far lamps", 50, _read_light)
	await _compare("A guard with 800 and 8,000 targets in range, for each", 800, _crowd)
	await _compare("50 and 500 bouncing balls near as many guards, for each", 50, _balls)
	await _wide_search()


func _compare(title: String, size: int, measure: Callable) -> void:
	var costs := []
	for count in [size, 10 * size]:
		var holder := Node3D.new()
		yard.add_child(holder)
		costs.append(await measure.call(count, holder))
		remove_aps()
		remove_guards()
		holder.free()
	report(title + ": usec", costs[0], 1)
	report(title + ": times as much", costs[1] / costs[0])


func _usec_of(work: Callable) -> float:
	var samples := []
	for lap in 15:
		var began := Time.get_ticks_usec()
		for index in 20:
			work.call()
		samples.append((Time.get_ticks_usec() - began) / 20.0)
	return median(samples)


func _save_one(count: int, _holder: Node3D) -> float:
	guards = yard.scatter_guards(count, false)
	var perceptions := add_aps(null, [])
	for index in count:
		perceptions[index].persistent_id = str(index)
	await time_ticks(func(): pass, 0)
	return _usec_of(perceptions[0].save_state)


func _read_light(count: int, holder: Node3D) -> float:
	APS.ambient_light = 0.1
	for index in count:
		holder.add_child(OmniLight3D.new())
		holder.get_child(index).position = Vector3(100 + 8 * index, 3, 0)
	await time_ticks(func(): pass, 0)
	var cost := _usec_of(APS.get_light_level_at.bind(Vector3.UP))
	APS.reset_conditions()
	return cost


func _crowd(count: int, holder: Node3D) -> float:
	guards = yard.scatter_guards(1, false)
	var targets: Array[Node3D] = []
	for index in count:
		targets.append(Node3D.new())
		targets[-1].position = guards[0].position + Vector3(float(index) / count, 0, 5)
		holder.add_child(targets[-1])
	add_aps(profile_of(["echolocation"]), targets)
	await time_ticks(func(): pass, 40)
	return Performance.get_custom_monitor("APS/Tick time (usec)") / count


func _balls(count: int, holder: Node3D) -> float:
	guards = yard.scatter_guards(count, true)
	var bouncy := PhysicsMaterial.new()
	bouncy.bounce = 1.0
	for guard in guards:
		var ball := RigidBody3D.new()
		ball.add_child(CollisionShape3D.new())
		ball.get_child(0).shape = SphereShape3D.new()
		ball.physics_material_override = bouncy
		ball.can_sleep = false
		ball.position = guard.position + Vector3(2, 1 + fposmod(guard.position.x, 2.0), 0)
		holder.add_child(ball)
	add_aps(null, [])
	await time_ticks()
	return Performance.get_custom_monitor("APS/Tick time (usec)") / count


func _wide_search() -> void:
	yard.region.navigation_mesh = yard.bake()
	guards = yard.add_guards(1, 1)
	var perception := add_aps(null, [])[0]
	perception.report_target(yard.walkers[0], 1.0, yard.threat_to(guards[0]))
	await time_ticks(func(): pass, 0)
	var search := APSSearch.new()
	search.max_range = 400
	yard.add_child(search)
	search.add_searcher(perception)
	var end := Engine.get_physics_frames() + 360
	var is_over := func(): return Engine.get_physics_frames() >= end
	var span := await time(search.begin.bind(yard.walkers[0]), is_over, true)
	report("A search with max_range 400: cells", search.get_cell_positions().size(), 0)
	report("A search with max_range 400: worst tick, ms", span.worst_ms)
	search.free()
	remove_aps()
	remove_guards()
