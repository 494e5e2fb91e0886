extends Node2D
## The yard as seen from above, with one player who walks in a circle. The 3D yard is switched off.

const Yard := preload("res://tests/bench/yard.gd")
const Boxes := preload("res://tests/bench/2d/boxes.gd")

const M := Boxes.M

var player := CharacterBody2D.new()

var _center: Vector2
var _angle := 0.0


func _init(solid: Yard) -> void:
	for box in solid.boxes():
		Boxes.add(self, box.transform, solid.boxes()[box])
	var disc := CircleShape2D.new()
	disc.radius = 0.5 * M
	_center = Boxes.flatten(solid.walkers[0].position)
	player.position = _center
	Boxes.add_body(self, player, disc).collision_layer = 2
	solid.process_mode = Node.PROCESS_MODE_DISABLED
	solid.add_sibling(self)


func _physics_process(delta: float) -> void:
	_angle += delta * Yard.WALK_SPEED / Yard.WALK_RADIUS
	player.position = _center + Vector2.from_angle(_angle) * Yard.WALK_RADIUS * M


## Replaces 3D guards with plain 2D nodes in the same places.
func take_over(guards: Array[Node3D]) -> Array[Node2D]:
	var flat: Array[Node2D] = []
	for guard in guards:
		flat.append(Node2D.new())
		flat[-1].transform = Transform2D(
			Boxes.flatten(-guard.basis.z).angle(), Boxes.flatten(guard.position)
		)
		add_child(flat[-1])
		guard.free()
	return flat


## Adds a navigation region for agents of half a metre, and returns its number of polygons.
func bake() -> int:
	return Boxes.bake(self, Yard.SIDE)
