extends "res://tests/search/searching.gd"
## The least and the most of every setting.


func test_a_search_stays_sound_or_ends_on_any_setting_and_any_ground():
	slab(Vector3.ZERO).navigation_mesh = square(1e5)
	slab(Vector3(0, 2, 0)).scale = Vector3(1, 1, 1e-4)
	var searcher := guard({}, Vector3(0, 0, 5))
	for settings in [
		{max_range = 0.0},
		{max_range = 0.001, cell_size = 0.01},
		{cell_size = 0.01},
		{cell_size = 1e6},
		{max_range = 1e6},
		{target_speed = 0.0, target_height = 0.0},
		{target_speed = 1e6, target_height = 1e6},
		{give_up_time = 0.0},
		{navigation_layers = 0},
	]:
		endings.clear()
		await team([searcher], Vector3.ZERO, settings)
		search.begin(thief)
		await until(func(): return not endings.is_empty() or total() > 0.0)
		await walk_the_team([searcher], 0.6)
		near(total(), 1.0 if endings.is_empty() else 0.0, 0.001, str(settings))
		check(search.next_point(searcher).is_finite(), str(settings))
		search.free()
		thief.free()


func test_a_hundred_searches_begun_together_all_have_cells_within_three_seconds():
	slab(Vector3.ZERO).navigation_mesh = square(1000)
	var target := player(Vector3(0, -500, 0))
	var searchers := range(100).map(func(index): return guard({}, Vector3(3 * index, 0, 0)))
	for searcher in searchers:
		searcher.report_target(target, 1.0, searcher.global_position + Vector3(0, 0, 30))
	await seconds(0.5)
	var searches := []
	for searcher in searchers:
		searches.append(APSSearch.new())
		add_child(searches[-1])
		searches[-1].add_searcher(searcher)
		searches[-1].begin(target)
	await seconds(3)
	equal(searches.filter(func(one): return one.get_cell_positions().size() < 2000).size(), 0)
