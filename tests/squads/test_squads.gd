extends "res://tests/squads/company.gd"
## Squads of default guards, and saving them with relations, disguises and trails.

## Never replace this file.
const GOLDEN := "res://tests/memory/golden/version_5.save"


func test_a_call_alarms_those_in_range_and_the_squad_searches_and_calms_down():
	wall(Vector3(0, -1, 0), Vector3(30, 1, 30))
	bake()
	search = configure(APSSearch.new(), {give_up_time = 10})
	add_child(search)
	form_squad({search = search, call_range = 12})
	var alerts := []
	squad.alert_changed.connect(func(_previous, current): alerts.append(current))
	var ais := [member("Seer"), member("Near", BEHIND), member("Far", BEHIND * 1.3)]
	equal(squad.get_members(), ais)
	await settle()
	var hero := player()
	await until_calling()
	await seconds(0.9)
	equal(ais[1].get_state(hero), APS.STATE_UNDETECTED)
	await seconds(5)
	equal(ais.map(func(ai): return ai.get_state(hero)), [APS.STATE_TRACKED, APS.STATE_DETECTED, 0])
	hero.position = NOWHERE
	await until(search.is_searching)
	equal([search.get_target(), ais[1].get_last_known_position(hero)], [hero, Vector3(0, 0, -5)])
	check(search.next_point(ais[2]).distance_to(ais[2].global_position) > 2)
	await until(func(): return squad.get_alert() == APS.SQUAD_CALM, 30.0)
	equal(radio, ["Seer Player started", "Seer Player true"])
	equal(alerts, [APS.SQUAD_SUSPICIOUS, APS.SQUAD_ALARMED, APS.SQUAD_SEARCHING, APS.SQUAD_CALM])


func test_a_caller_who_is_stopped_never_gets_through():
	var stops := {
		"Seer": func(ai): ai.enabled = false,
		"null": func(ai): ai.get_parent().free(),
		"Seer ": func(ai): ai.get_parent().process_mode = PROCESS_MODE_DISABLED,
		"Seer  ": func(ai): squad.remove_member(ai),
	}
	for caller in stops:
		form_squad()
		var seer := member("Seer")
		var other := member("Other", BEHIND)
		var hero := player()
		await until_calling()
		await seconds(0.8)
		stops[caller].call(seer)
		await seconds(2)
		equal(radio.slice(1), [caller.strip_edges() + " Player false"])
		equal([other.get_state(hero), squad.get_alert()], [APS.STATE_UNDETECTED, APS.SQUAD_CALM])
		radio.clear()
		await clear_level()


func test_a_pause_neither_stops_a_call_nor_lets_it_through():
	for mode in [PROCESS_MODE_PAUSABLE, PROCESS_MODE_ALWAYS]:
		form_squad({process_mode = mode})
		member("Seer").process_mode = PROCESS_MODE_PAUSABLE
		player()
		await until_calling()
		get_tree().paused = true
		await seconds(3)
		equal([radio.size(), squad.get_alert()], [1, APS.SQUAD_SUSPICIOUS])
		get_tree().paused = false
		await seconds(1.1)
		equal(radio[-1], "Seer Player true")
		radio.clear()
		await clear_level()


func test_added_members_hear_the_confidence_that_the_squad_gives():
	form_squad({team = &"", call_confidence = 0.2, call_delay = 0})
	var ais := [member("Seer"), member("Added", BEHIND), member("Left", BEHIND * 1.2)]
	ais.slice(0, 2).map(squad.add_member)
	var hero := player()
	await until_calling()
	await ticks(2)
	equal(ais.slice(1).map(func(ai): return ai.get_state(hero)), [APS.STATE_SUSPECTED, 0])
	await one_error(["add_member", "APSPerception"], squad.add_member.bind(hero))
	equal(squad.get_members(), ais.slice(0, 2))


func test_a_handler_may_free_the_squad_and_its_search():
	search = APSSearch.new()
	add_child(search)
	form_squad({search = search, call_delay = 0})
	var other := member("Other", BEHIND)
	member("Seer")
	var hero := player()
	squad.call_started.connect(func(_member, _target): search.free())
	squad.call_ended.connect(func(_member, _target, _through): squad.queue_free())
	await until_state(other, hero, APS.STATE_DETECTED)
	await until_state(other, hero, APS.STATE_LOST)
	check(not is_instance_valid(squad))


func scene_to_save() -> Array:
	form_squad({call_delay = 2})
	var spy := player(Vector3(0, 0, -5), {persistent_id = &"spy", disguise_team = &"guards"})
	var maid := player(Vector3(9, 0, 0), {persistent_id = &"maid", team = &"maids"})
	return [member("Seer"), member("Other", BEHIND), spy, maid]


func check_loaded(bytes: PackedByteArray):
	var cast := scene_to_save()
	await ticks(5)
	radio.clear()
	equal(APS.load_state(bytes), OK)
	equal(cast.slice(0, 2).map(func(ai): return ai.get_relation_to(cast[3])), [2, 1])
	equal([cast[0].knows_disguise(cast[2]), squad.get_alert()], [true, APS.SQUAD_SUSPICIOUS])
	equal(cast[0].get_trail_point(cast[2]), Vector3(0, 0, -5))
	await seconds(1.1)
	equal([radio, cast[1].knows_disguise(cast[2])], [["Seer Player true"], true])
	cast[1].get_parent().rotation.y = 0
	await seconds(0.5)
	near(cast[1].get_trail_age(cast[2]), 3.4, 0.3, "the mark itself:")


func test_calls_relations_disguises_and_trails_are_saved():
	APS.set_relation(&"guards", &"maids", APS.RELATION_NEUTRAL)
	var cast := scene_to_save()
	cast[0].set_relation_to(cast[3], APS.RELATION_FRIENDLY)
	cast[2].get_node("APSTarget").is_suspicious = true
	place(configure(APSTrail.new(), {senses = [&"vision"]}), Vector3.ZERO, cast[2])
	await until_calling()
	await seconds(1)
	var bytes := APS.save_state()
	await clear_level()
	APS.reset_conditions()
	await check_loaded(bytes)


func test_the_golden_save_opens_whole():
	await check_loaded(FileAccess.get_file_as_bytes(GOLDEN))


func test_a_search_has_a_squads_new_member_at_once_and_loses_an_old_one():
	search = APSSearch.new()
	add_child(search)
	form_squad({search = search, team = &""})
	var ai := member("Recruit", BEHIND)
	squad.add_member(ai)
	equal(search.next_point(ai), BEHIND)
	squad.remove_member(ai)
	await one_error(["not on the team"], search.next_point.bind(ai))


func test_each_squad_hears_only_its_own_members_and_follows_their_targets_teams():
	var callers := []
	var squads := [&"red", &"blue", &"red"].map(
		func(team): return configure(APSSquad.new(), {team = team})
	)
	for index in squads.size():
		add_child(squads[index])
		squads[index].call_started.connect(func(ai, _target): callers.append([index, ai]))
	var seer := guard()
	var uniform := mark(seer.get_parent(), {team = &"blue"})
	var members := func(): return squads.map(func(it): return it.get_members())
	equal(members.call(), [[], [seer], []])
	uniform.team = &"red"
	equal(members.call(), [[seer], [], [seer]])
	await until_state(seer, player(), APS.STATE_TRACKED)
	equal(callers, [[0, seer], [2, seer]])
