extends "res://tests/support/stage.gd"
## The level that saves are made in, and what a guard in it must know afterward.

const LAST_SEEN := Vector3(1, 0, -5)


## A guard known by its node path, and a guard and a player known by their ids. Those two get new
## node names each time, as spawned actors do.
func build() -> Array:
	var placed := guard({}, Vector3(40, 0, 0))
	placed.get_parent().name = "Sentry"
	var spawned := guard({persistent_id = &"patrol"})
	var thief := player(LAST_SEEN, {persistent_id = &"thief"})
	for actor in [spawned.get_parent(), thief]:
		actor.name = "Spawned%d" % randi()
	wall(Vector3(-3, 0, -4), Vector3(3, 3, 0.2))
	return [placed, spawned, thief]


func play_a_while(cast: Array):
	APS.ambient_light = 0.9
	await until_state(cast[1], cast[2], APS.STATE_TRACKED)
	cast[2].position.x = -3.5
	await until_state(cast[1], cast[2], APS.STATE_LOST)
	cast[1].remember_with(cast[2], &"fled_from", cast[0].get_parent(), 2.5, Vector3.ONE)
	cast[0].report_target(cast[2], 0.5, LAST_SEEN)
	cast[0].report_place(Vector3(3, 0, 3), &"Door", 0.9)
	await ticks(2)


func check_knowledge(cast: Array):
	var ai: APSPerception = cast[1]
	var thief: Node3D = cast[2]
	equal(APS.ambient_light, 0.9)
	equal([ai.get_state(thief), ai.get_attention_target()], [APS.STATE_LOST, thief])
	equal(ai.get_last_known_position(thief), LAST_SEEN)
	equal(ai.get_last_seen_cover_actor(thief), get_node("Wall"))
	equal(ai.get_recent_episodes(thief).size(), 1)
	equal(ai.get_player_behavior_model(thief).engagement_count, 1)
	var memory := ai.recall_tag(thief, &"fled_from")
	equal([memory.number, memory.place], [2.5, Vector3.ONE])
	equal(memory.related_actor, cast[0].get_parent())
	equal(cast[0].get_state(thief), APS.STATE_DETECTED)
	equal(cast[0].get_place_beliefs()[0].tag, &"Door")


func load_and_check(path: String):
	var cast := build()
	equal(APS.load_state(FileAccess.get_file_as_bytes(path)), OK)
	check_knowledge(cast)
