extends "res://tests/bench/benchmark.gd"
## How well APSGuards roam and chase, against the usual methods. Times are game time.

const Garrison := preload("res://tests/guards/garrison.gd")

const ROAM_RADIUS := 20.0
const ROAM_SECONDS := 900
const HUNTS := 20
## Time runs this much faster, so that a tick is a twentieth of a second.
const HASTE := 3


func run() -> void:
	var parent := yard.get_parent()
	parent.remove_child(yard)
	Engine.time_scale = HASTE
	APS.search_budget *= HASTE
	for title in Garrison.Layout.NAMES:
		var layout := Garrison.Layout.new(title)
		parent.add_child(layout)
		await layout.bake()
		var unseen := [await _longest_unseen(layout, false), await _longest_unseen(layout, true)]
		report(title + ": ground unseen by roamers, at most, s", unseen[0], 0)
		report(title + ": ground unseen by wanderers, at most, s", unseen[1], 0)
		for is_usual in [false, true]:
			var caught := 0
			for index in HUNTS:
				caught += int(await _is_caught(layout, index, is_usual))
			var who := "chasers of the last known position" if is_usual else "APSGuards"
			report("%s: caught by %s, %%" % [title, who], 100.0 * caught / HUNTS, 0)
		layout.free()
	Engine.time_scale = 1
	parent.add_child(yard)


## Three guards roam, or each walks to one random point after another.
func _longest_unseen(layout: Garrison.Layout, wanders: bool) -> float:
	var garrison := Garrison.new(layout, 1)
	var seen_at := {}
	for index in 200:
		seen_at[garrison.open_ground(Vector3.ZERO, ROAM_RADIUS - 2)] = 0
	for index in 3:
		garrison.add_guard(garrison.open_ground(Vector3.ZERO, 2), int(wanders)).roam_radius = ROAM_RADIUS
	var longest := 0
	for second in ROAM_SECONDS:
		for guard in garrison.guards:
			if wanders and (second == 0 or guard.get_speed() == 0):
				guard.route.get_child(0).position = garrison.open_ground(Vector3.ZERO, ROAM_RADIUS)
				guard.route = guard.route
			var ai: APSPerception = guard.get_node("../APSPerception")
			for point in seen_at:
				longest = maxi(longest, second - seen_at[point])
				seen_at[point] = second if ai.get_visibility_at(point) > 0.15 else seen_at[point]
		await layout.get_tree().create_timer(1, true, true).timeout
	garrison.free()
	return longest


## Three guards, within 12 m, have spotted a player who runs 20% faster than they do.
func _is_caught(layout: Garrison.Layout, hunt_seed: int, is_usual: bool) -> bool:
	var garrison := Garrison.new(layout, hunt_seed)
	var player := garrison.player
	player.position = garrison.open_ground(Vector3.ZERO, 15)
	while garrison.guards.size() < 3:
		var post := garrison.open_ground(player.position, 12)
		if post.distance_to(player.position) > 6 and not layout.is_hidden(player.position, post):
			garrison.add_guard(post).get_parent().look_at(player.position)
	await layout.get_tree().create_timer(1, true, true).timeout
	garrison.player_speed = 1.2 * garrison.guards[0].run_speed
	var is_near := func(guard):
		return guard.global_position.distance_to(player.position) <= guard.reach
	var is_caught := false
	for tick in roundi(3600.0 / HASTE):
		for guard in garrison.guards if is_usual else []:
			_run_to_last_known(layout, guard, player)
		await layout.get_tree().physics_frame
		is_caught = garrison.guards.any(is_near)
		if is_caught:
			break
	garrison.free()
	return is_caught


func _run_to_last_known(layout: Garrison.Layout, guard: APSGuard, player: Node3D) -> void:
	guard.hold()
	var body: Node3D = guard.get_parent()
	var ai: APSPerception = body.get_node("APSPerception")
	var path := layout.path_toward(body.position, ai.get_last_known_position(player))
	for point in path.slice(1):
		var way := (point - body.position) * Vector3(1, 0, 1)
		if way.length() > 0.2:
			body.look_at(body.position + way)
			body.position += way.limit_length(guard.run_speed * HASTE / 60)
			return
