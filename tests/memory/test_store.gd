extends "res://tests/support/stage.gd"
## What a game tells an AI to remember.


func _tags(ai: APSPerception, subject) -> Array:
	return ai.recall(subject).map(func(memory): return memory.tag)


func test_remember_recall_and_forget():
	var ai := guard()
	var thief := player(Vector3(0, 0, 5))
	var truck := body(Vector3(9, 0, 9))
	ai.remember(thief, &"attacked_me", 10)
	ai.remember_with(thief, &"drove", truck, 2, Vector3.ONE)
	await seconds(2)
	ai.remember(thief, &"attacked_me", 25)
	await seconds(1)
	equal(_tags(ai, thief), [&"attacked_me", &"drove"])
	var attack := ai.recall_tag(thief, &"attacked_me")
	equal([attack.count, attack.number, attack.related_actor], [2, 25.0, null])
	near(attack.age, 1.0)
	var drive := ai.recall_tag(thief, &"drove")
	equal([drive.related_actor, drive.place, drive.count], [truck, Vector3.ONE, 1])
	equal(ai.recall_tag(thief, &"armed"), null)

	ai.forget(thief, &"drove")
	equal(_tags(ai, thief), [&"attacked_me"])
	ai.remember(truck, &"stolen")
	ai.forget_subject(thief)
	equal([ai.has_memory_of(thief), ai.has_memory_of(truck)], [false, true])
	ai.forget_everything()
	equal(ai.get_remembered_subject_count(), 0)


func test_places_with_one_tag_within_two_metres_are_one_subject():
	var ai := guard()
	ai.remember(APS.make_place_subject(Vector3.ZERO, &"nook"), &"searched")
	check(ai.has_memory_of(APS.make_place_subject(Vector3(1.9, 0, 0), &"nook")))
	check(not ai.has_memory_of(APS.make_place_subject(Vector3(2.1, 0, 0), &"nook")))
	check(not ai.has_memory_of(APS.make_place_subject(Vector3.ZERO, &"door")))


func test_the_three_limits_come_from_the_profile():
	var limits := {
		memory_max_subjects = 2, memory_max_tags_per_subject = 1, memory_retention_seconds = 2
	}
	var ai := watcher({}, limits)
	var subjects := [self, ai, body(Vector3(0, 0, 5))]
	for subject in subjects:
		ai.remember(subject, &"old")
		ai.remember(subject, &"new")
	equal(subjects.map(func(subject): return _tags(ai, subject)), [[], [&"new"], [&"new"]])
	await seconds(2.1)
	equal(ai.get_remembered_subject_count(), 0)


func test_nothing_freed_comes_back():
	var ai := guard()
	var thief := player()
	var accomplice := body(Vector3(3, 0, 3))
	ai.remember_with(thief, &"seen_with", accomplice)
	ai.remember(accomplice, &"seen")
	var held := ai.recall_tag(thief, &"seen_with")
	accomplice.free()
	for memory in [held, ai.recall_tag(thief, &"seen_with")]:
		check(memory.related_actor == null and "Freed" not in str(memory.related_actor))
	equal(ai.get_remembered_subject_count(), 1)


func test_bad_notes():
	var ai := guard()
	var gone := [Node.new()]
	gone[0].free()
	var calls := {
		"subject is null": ai.remember.bind(null, &"tag"),
		"make_place_subject": ai.remember.bind(Vector3.ONE, &"tag"),
		"subject has been freed": func(): ai.recall(gone[0]),
		"related_actor has been freed": func(): ai.remember_with(self, &"tag", gone[0]),
		"number must be finite": ai.remember.bind(self, &"tag", NAN),
		"place must be finite": ai.remember.bind(self, &"tag", 1, Vector3.INF),
	}
	for words in calls:
		await one_error(["APSPerception.re", words], calls[words])
	equal(ai.get_remembered_subject_count(), 0)


func test_a_marker_stands_for_its_actor_as_the_subject_and_as_the_related_actor():
	var ai := guard()
	var thieves := [player(), player(Vector3(2, 0, -5))]
	ai.remember_with(thieves[0].get_node("APSTarget"), &"with", thieves[1].get_node("APSTarget"))
	equal(ai.recall_tag(thieves[0], &"with").related_actor, thieves[1])
