extends "res://tests/support/props.gd"
## The words for a test's guards and players, and for asking what they sense.
##
## Unless a test says otherwise, a guard stands at the origin facing -Z. Guards and players are
## 1.8 m capsules, so eyes and heads are level at 1.62 m and distances along the floor are exact.


## A guard's APSPerception. Its actor is its parent.
func guard(settings := {}, at := Vector3.ZERO, parent: Node = self) -> APSPerception:
	return place(configure(APSPerception.new(), settings), Vector3.ZERO, body(at, 1.8, parent))


## A guard with these vision settings, and these profile settings.
func watcher(vision := {}, beliefs := {}) -> APSPerception:
	return guard({profile = profile({vision = configure(APSVisionSense.new(), vision)}, beliefs)})


## A player's body. Its APSTarget is its child "APSTarget".
func player(at := Vector3(0, 0, -5), settings := {}, parent: Node = self) -> CharacterBody3D:
	var actor := body(at, 1.8, parent)
	actor.name = "Player"
	mark(actor, settings)
	return actor


func mark(actor: Node, settings := {}) -> APSTarget:
	var target := APSTarget.new()
	target.name = "APSTarget"
	return place(configure(target, settings), Vector3.ZERO, actor)


func profile(senses: Dictionary, beliefs := {}) -> APSProfile:
	return configure(configure(APSProfile.new(), senses), beliefs)


func sample(offset: Vector3, weight := 1.0, bone_name := &"") -> APSVisibilitySample:
	var settings := {offset = offset, weight = weight, bone_name = bone_name}
	return configure(APSVisibilitySample.new(), settings)


## What a sense reads of the target, once it has had time to settle.
func reading(ai: Node, target: Node, sense := &"vision") -> float:
	await seconds(1.5)
	return ai.explain(target).get_reading(sense)


## One factor of that reading.
func factor(ai: Node, target: Node, key: String, sense := &"vision"):
	await seconds(1.5)
	return ai.explain(target).get_factors(sense).get(key)


func blocker(ai: Node, target: Node, sense := &"vision") -> int:
	await seconds(0.5)
	return ai.explain(target).get_blocker(sense)


func until_state(ai: Node, target: Node, state: int, limit := 10.0) -> bool:
	return await until(func(): return ai.get_state(target) == state, limit)


## A guard with one sense, named as its slot, and these settings on it.
func with_sense(slot: String, settings := {}, at := Vector3.ZERO) -> APSPerception:
	return guard({profile = profile({slot: sense(slot, settings)})}, at)


func sense(slot: String, settings := {}) -> Resource:
	return configure(ClassDB.instantiate("APS%sSense" % slot.capitalize()), settings)


func preset(path: String) -> Resource:
	return load("res://addons/aps/presets/%s.tres" % path)


func volume(at: Vector3, settings: Dictionary) -> APSEnvironment:
	return place(configure(APSEnvironment.new(), settings), at)
