extends Node3D
## Marks the position of each of an AI's beliefs, until the AI gives up on that belief.

const Hud := preload("res://demo/common/hud/hud.gd")
const Ring := preload("res://demo/common/marks/ring.gd")
const MARK := preload("res://demo/common/marks/belief_mark.tscn")

var perception: APSPerception


func _process(_delta: float) -> void:
	if not is_instance_valid(perception):
		return
	var beliefs := perception.get_place_beliefs()
	for target in perception.get_known_targets():
		beliefs.append(perception.get_belief_data(target))
	beliefs = beliefs.filter(_is_on_its_mind)
	while get_child_count() < beliefs.size():
		add_child(MARK.instantiate())
	for index in get_child_count():
		var mark: Node3D = get_child(index)
		mark.visible = index < beliefs.size()
		if mark.visible:
			_draw_belief(mark, beliefs[index])


func _is_on_its_mind(belief: APSBelief) -> bool:
	return belief.state >= APS.STATE_SUSPECTED and belief.state <= APS.STATE_LOST


func _draw_belief(mark: Node3D, belief: APSBelief) -> void:
	var ring: Ring = mark.get_node(^"Ring")
	var words: Label3D = mark.get_node(^"Words")
	mark.position = belief.position.slide(Vector3.UP)
	ring.color = Hud.STATE_LOOKS[belief.state][1]
	words.modulate = ring.color
	words.text = belief.tag if belief.tag else belief.last_sense
