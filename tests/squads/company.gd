extends "res://tests/search/searching.gd"
## The words for squads, in which a first guard faces the player and the others face away.

const BEHIND := Vector3(0, 0, 10)

var squad: APSSquad
## The squad's signals, as text.
var radio := []


func form_squad(settings := {}) -> APSSquad:
	squad = configure(APSSquad.new(), settings.merged({name = "Squad", team = &"guards"}))
	add_child(squad)
	squad.call_started.connect(func(member, target): _note("started", member, target))
	squad.call_ended.connect(func(member, target, through): _note(str(through), member, target))
	return squad


func member(title: String, at := Vector3.ZERO, settings := {}) -> APSPerception:
	var ai := guard(settings.merged({team = &"guards", persistent_id = StringName(title)}), at)
	ai.get_parent().name = title
	ai.get_parent().rotation.y = 0.0 if at == Vector3.ZERO else PI
	return ai


func until_calling():
	await until(func(): return not radio.is_empty())


func _note(what: String, caller: APSPerception, target: Node3D):
	var names := [caller.get_parent() if caller else null, target]
	radio.append(" ".join(names.map(func(node): return node.name if node else "null") + [what]))
