extends "res://tests/2d/plane.gd"
## The words for scenes that are played in 3D and again in 2D. Places are in metres on the floor,
## and a guard faces -Z, which is up the screen in 2D.

var is_flat := false
var squad: APSSquad


## The position that a game of this dimension has for a place.
func at(x: float, z: float):
	return Vector2(x, z) * M if is_flat else Vector3(x, 0, z)


func metres(length: float) -> float:
	return length * (M if is_flat else 1.0)


func make(type: String, settings := {}):
	return configure(ClassDB.instantiate(type + ("2D" if is_flat else "")), settings)


## An AI of the team `guards`, with a copy of this preset.
func posted(kind := "stealth_guard", where = at(0, 0), degrees := 0.0, parent: Node = self):
	var ai = make("APSPerception", {profile = preset(kind).duplicate(true), team = &"guards"})
	var actor = disc(where, parent) if is_flat else body(where, 1.8, parent)
	actor.add_child(ai)
	face(actor, Vector2.UP.rotated(deg_to_rad(degrees)))
	return ai


func face(actor: Node, direction: Vector2):
	if is_flat:
		actor.rotation = direction.angle()
	else:
		actor.rotation.y = atan2(-direction.x, -direction.y)


func thief(where, settings := {}, parent: Node = self):
	return player_2d(where, settings, parent) if is_flat else player(where, settings, parent)


func marker(actor: Node) -> Node:
	return actor.get_child(1)


func disguised(where):
	APS.set_relation(&"guards", &"staff", APS.RELATION_NEUTRAL)
	return thief(where, {disguise_team = &"staff"})


## A wall 3 m high, with its size along x and z.
func block(where, x: float, z: float) -> Node:
	return wall_2d(where, Vector2(x, z) * M) if is_flat else wall(where, Vector3(x, 3, z))


## Bakes a navmesh 40 m across.
func navigate():
	if is_flat:
		bake_2d()
		await until_navigable(at(19, 19))
	else:
		bake()
	for tick in 20:
		OS.delay_msec(3)
		await ticks(1)


func form_squad(has_search := true):
	squad = configure(APSSquad.new(), {team = &"guards"})
	if has_search:
		squad.search = make("APSSearch")
		add_child(squad.search)
	add_child(squad)


func locker(where) -> Node:
	return place(make("APSHidingSpot"), where)


func record(source: Object, signal_name: String) -> Array:
	var calls := []
	source.connect(signal_name, func(...arguments): calls.append(arguments))
	return calls


func has(ai: Node, target: Node) -> bool:
	return ai.get_state(target) in [APS.STATE_DETECTED, APS.STATE_TRACKED]


func go(actor: Node, to, speed := 6.0, steps := ""):
	var count := 0
	while actor.position != to:
		actor.position = actor.position.move_toward(to, metres(speed) / 60)
		count += 1
		if steps and count % 25 == 0:
			APS.emit_sound(actor, preset("sounds/" + steps))
		await ticks(1)


func sound_at(where, sound: String):
	var method := "emit_sound_at_location" + ("_2d" if is_flat else "")
	APS.call(method, where, preset("sounds/" + sound))


## Slides the searchers about, and returns the spots that they open, up to an occupied one.
func comb(time: float) -> Array:
	var opened := []
	for tick in roundi(time * 60):
		for ai in squad.get_members() if squad.search.is_searching() else []:
			var actor: Node = ai.get_parent()
			var step = squad.search.next_point(ai) - actor.position
			step = step if is_flat else Vector2(step.x, step.z)
			if step.length() > metres(0.05):
				face(actor, step)
				actor.position += at(step.normalized().x, step.normalized().y) * 0.05
			if squad.search.is_at_hiding_spot(ai):
				opened.append(squad.search.get_hiding_spot(ai))
				if opened[-1].inspect(ai):
					return opened
		await ticks(1)
	return opened


## A torch in an actor's hand, which shines the way that the actor faces.
func torch(actor: Node) -> Node:
	if is_flat:
		return lamp_2d(Vector2.ZERO, 5 * M, {offset = Vector2(5.2 * M, 0)}, actor)
	var light: Node = configure(
		SpotLight3D.new(), {light_energy = 4, spot_range = 20, spot_angle = 25}
	)
	return place(light, Vector3(0.2, 1.4, -0.35), actor)


## A deck 6 m by 30 m, which moves along +X at this speed.
func deck(speed: float) -> Node:
	var hull: Node = make("AnimatableBody" + ("" if is_flat else "3D"), {sync_to_physics = false})
	add_child(hull)
	if not is_flat:
		add_box(hull, Vector3(0, -0.5, 0), Vector3(6, 1, 30))
	var voyage := hull.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	voyage.tween_property(hull, "position:x", metres(speed * 100), 100)
	return hull
