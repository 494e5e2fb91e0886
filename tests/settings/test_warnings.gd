extends "res://tests/queries/asking.gd"
## Each configuration warning, and that sound set-ups have none.

const THREAT := {context = &"Threat"}


class Heat:
	extends APSCustomSense

	func _evaluate(_perception, _target):
		return 0.0


## The node must have one warning, with all these words.
func _warns(node: Node, words: Array):
	var warnings: PackedStringArray = node._get_warnings()
	var is_right := warnings.size() == 1 and words.all(func(word): return word in warnings[0])
	check(is_right, "expected one warning with %s, got %s" % [words, warnings])


func _is_sound(node: Node):
	equal(node._get_warnings(), PackedStringArray(), node.name)


func _scripted(type: String, body_text := "") -> Resource:
	var script := GDScript.new()
	script.source_code = "extends %s\n%s" % [type, body_text]
	script.reload()
	return script.new()


func _with_custom(senses: Array) -> APSPerception:
	return guard({profile = profile({vision = sense("vision"), custom_senses = senses})})


func _asking(tests: Array, settings := {}) -> APSEqsQuery:
	return asker(question(generator("Ring"), tests, settings))


func _tester(asked: APSEqsProfile, settings := {}) -> APSEqsQueryTester:
	var tester: APSEqsQueryTester = configure(APSEqsQueryTester.new(), settings)
	return place(configure(tester, {profile = asked, process_mode = PROCESS_MODE_DISABLED}))


func _skeleton(parent: Node) -> Skeleton3D:
	var skeleton: Skeleton3D = place(Skeleton3D.new(), Vector3.ZERO, parent)
	skeleton.add_bone("Head")
	return skeleton


func test_the_smallest_game_and_the_presets_have_none():
	_is_sound(guard())
	_is_sound(player().get_node("APSTarget"))
	for file in ResourceLoader.list_directory("res://addons/aps/presets"):
		if file.ends_with(".tres"):
			_is_sound(guard({profile = preset(file.get_basename())}))
	for file in ResourceLoader.list_directory("res://addons/aps/presets/queries"):
		var asked := preset("queries/" + file.get_basename())
		_is_sound(asker(asked))
		_is_sound(_tester(asked, {threat_object = body()}))


func test_senses_that_cannot_work():
	_warns(guard({profile = APSProfile.new()}), ["no senses", "Fill a slot"])
	_warns(with_sense("pain"), ["no senses"])
	_is_sound(with_sense("damage"))
	_warns(with_sense("smell", {max_range = 0}), ["smell", "Max Range of 0"])
	_warns(with_sense("touch", {weight = 0}), ["touch", "Weight of 0"])
	_warns(with_sense("hearing", {accepted_categories = 0}), ["deaf", "Accepted Categories"])
	_warns(watcher({half_angle_deg = 0}), ["Half Angle Deg is 0"])
	_is_sound(watcher({half_angle_deg = 0, keyhole_vision = true}))
	_warns(watcher({half_angle_deg = 120, enable_peripheral_cone = true}), ["adds nothing"])
	for slot in ["vision", "hearing", "smell"]:
		_warns(
			with_sense(slot, {occlusion_mask = 0}), [slot.capitalize(), "Occlusion Mask is empty"]
		)
	_is_sound(with_sense("hearing", {occlusion_mask = 0, wall_absorption = 0}))


func test_a_share_that_was_edited_in_place_is_a_warning_and_no_error():
	var ai := watcher()
	var vision := ai.profile.vision
	vision.surface_transmission[&"glass"] = 2.0
	_warns(ai, ["glass", "from 0 to 1"])
	vision.surface_transmission.clear()


func test_thresholds_out_of_order():
	_warns(watcher({}, {suspect_threshold = 0.5}), ["Suspect Threshold (0.5)", "Detect", "(0.35)"])
	_warns(watcher({}, {telegraph_threshold = 0.5}), ["Telegraph Threshold", "Detect"])
	_warns(watcher({}, {track_threshold = 0.3}), ["Detect Threshold (0.35)", "Track"])
	_is_sound(watcher({}, {track_threshold = 0.35}))
	var gaits := {enable_player_behavior_model = true, player_crouch_speed_threshold = 19}
	_warns(watcher({}, gaits), ["Crouch", "Sprint"])


func test_custom_senses():
	var heat := configure(Heat.new(), {sense_name = &"heat"}) as Resource
	_is_sound(_with_custom([heat]))
	_warns(_with_custom([heat, null]), ["Entry 1 of Custom Senses is empty"])
	var bare = configure(APSCustomSense.new(), {sense_name = &"bare"})
	_warns(_with_custom([bare]), ["Custom sense 0 has no script", "_evaluate"])
	var idle = configure(_scripted("APSCustomSense"), {sense_name = &"idle"})
	_warns(_with_custom([idle]), ["does not define _evaluate"])
	var nameless := _scripted("APSCustomSense", "func _evaluate(_ai, _target): return 0.0")
	for case in [[[nameless], "no name"], [[heat, heat], 'called "heat"']]:
		await one_error(["custom_senses"], func(): _warns(_with_custom(case[0]), [case[1]]))


func test_eyes_and_samples_with_no_bone():
	_warns(guard({eye_direction_mode = APS.EYE_BLENDED}), ["Set Eye Socket"])
	var model := body()
	var ai := guard({eye_socket = model, eye_socket_name = &"Haed"})
	_warns(ai, ["Haed", "holds no Skeleton3D"])
	_skeleton(model)
	_warns(ai, ["Haed", "no such bone"])
	ai.eye_socket_name = &"Head"
	_is_sound(ai)

	var point := sample(Vector3.UP, 1, &"Neck")
	var target := mark(body(), {visibility_samples = [point]})
	_warns(target, ["Neck", "holds no Skeleton3D"])
	_skeleton(target.get_parent())
	_warns(target, ["Neck", "no such bone"])
	point.bone_name = &"Head"
	_is_sound(target)
	target.visibility_samples = [point, null]
	_warns(target, ["Entry 1 of Visibility Samples is empty"])


func test_volumes_and_cover_points():
	_warns(volume(Vector3.ZERO, {}), ["changes nothing"])
	_is_sound(volume(Vector3.ZERO, {smell_range_scale = 2}))
	_warns(volume(Vector3.ZERO, {override_rain = true, radius = 0}), ["Radius"])
	var flat := {override_rain = true, shape = APS.SHAPE_BOX, size = Vector3(1, 0, 1)}
	_warns(volume(Vector3.ZERO, flat), ["Size"])
	var point: APSCoverPoint = place(APSCoverPoint.new())
	_is_sound(point)
	point.rotation_degrees.x = 90
	_warns(point, ["no wall", "-Z"])


func test_generators():
	_warns(asker(null, {auto_run = true}), ["Set Profile"])
	_is_sound(asker(null))
	_warns(asker(question(null)), ["no generator"])
	_warns(asker(question(Curve.new())), ["Generator is a Curve"])
	_warns(asker(question(generator("Ring", {radius_min = 13}))), ["Radius Min is above"])
	_warns(asker(question(generator("Group"))), ["Set its Group"])
	_warns(asker(question(generator("CoverPoints", {occlusion_mask = 0}))), ["Occlusion Mask"])
	_warns(asker(question(generator("Custom"))), ["generator has no script", "_generate"])
	_warns(_asking([], {navigation_layers = 0}), ["Navigation Layers"])


func test_tests():
	_warns(_asking([nearest(), null]), ["Entry 1 of Tests is empty"])
	_warns(_asking([nearest(), generator("Ring")]), ["Test 1 is an APSEqsRingGenerator"])
	for kind in ["Distance", "PathLength"]:
		_warns(_asking([criterion(kind, {band_min = 30})]), ["Test 0 (%s)" % kind, "Band Min"])
	_warns(_asking([criterion("LineOfSight", {occlusion_mask = 0})]), ["empty Occlusion Mask"])
	_warns(_asking([criterion("Direction")]), ["always 0", "Set its Context"])
	_warns(_asking([criterion("CoverQuality")]), ["APSEqsCoverPointsGenerator"])
	_warns(_asking([criterion("Custom")]), ["Test 0 has no script", "_score"])
	_warns(_asking([_scripted("APSEqsCustomTest")]), ["does not define _score"])


func test_contexts():
	var query := _asking([nearest(THREAT), nearest(THREAT)])
	_warns(query, ['"Threat"', "only Querier", "set_context"])
	query.set_context(&"Threat", Vector3.ZERO)
	_is_sound(query)
	_is_sound(_asking([criterion("Light", THREAT)]))
	_warns(asker(question(generator("Ring", {center_context = &"Home"}))), ['"Home"'])
	var threat := context(&"Threat", APS.CONTEXT_EXPLICIT_POSITION)
	_warns(_asking([], {contexts = [threat, null]}), ["Entry 1 of Contexts is empty"])
	_warns(_asking([], {contexts = [threat, threat]}), ["Two contexts", "context 1"])
	_warns(_asking([], {contexts = [APSEqsContext.new()]}), ["Context 0 has no name"])
	_warns(_asking([], {contexts = [context(&"Exits", APS.CONTEXT_GROUP)]}), ["Exits", "Key"])


func test_fallbacks_even_in_a_loop():
	var query := _asking([], {fallback = question(null)})
	query.profile.fallback.fallback = query.profile
	_warns(query, ["Fallback: ", "no generator"])
	query.profile.fallback = null


func test_a_fallback_with_the_same_fault_has_a_warning_of_its_own():
	var warnings: PackedStringArray = (
		asker(question(null, [], {fallback = question(null)}))._get_warnings()
	)
	equal(warnings.size(), 2)
	equal(warnings[1], "Fallback: " + warnings[0])


func test_testers():
	_warns(_tester(null), ["Set Profile"])
	var flank := preset("queries/flank")
	_warns(_tester(flank), ["Set Threat Object"])
	var misnamed := {threat_object = body(), threat_slot = &"Enemy"}
	_warns(_tester(flank, misnamed), ['"Threat"', "Set Threat Slot"])
	_warns(_tester(among([3], [nearest(THREAT)]), misnamed), ["only Querier", "Threat Slot"])
	_is_sound(_tester(among([3])))


func test_acoustics_in_which_no_sound_turns_a_corner():
	var acoustics := APSAcoustics.new()
	add_child(acoustics)
	_is_sound(acoustics)
	acoustics.corner_transmission = 0
	_warns(acoustics, ["Corner Transmission"])


func test_a_squad_whose_calls_say_nothing():
	var squad := APSSquad.new()
	add_child(squad)
	_is_sound(squad)
	squad.call_confidence = 0
	_warns(squad, ["Call Confidence"])


func test_a_trail_that_nobody_could_follow():
	_is_sound(place(APSTrail.new(), Vector3.ZERO, player()))
	_warns(place(APSTrail.new(), Vector3.ZERO, body()), ["APSTarget"])
	_warns(place(configure(APSTrail.new(), {senses = []}), Vector3.ZERO, player()), ["Senses"])
	_warns(place(configure(APSTrail.new(), {lifetime = 0}), Vector3.ZERO, player()), ["Lifetime"])
