extends Node2D
## The ground of the whole-level benchmark, seen from above.

const Solid := preload("res://tests/bench/level_stage.gd")
const Boxes := preload("res://tests/bench/2d/boxes.gd")

const M := Boxes.M


func _init() -> void:
	var boxes := Solid.scatter_boxes()
	for pose in boxes:
		Boxes.add(self, pose, boxes[pose])
	var camera := Camera2D.new()
	camera.zoom = Vector2.ONE * 0.01
	add_child(camera)


func bake() -> void:
	Boxes.bake(self, Solid.SIDE)


func add_actor() -> Node2D:
	var disc := CircleShape2D.new()
	disc.radius = 0.3 * M
	return Boxes.add_body(self, CharacterBody2D.new(), disc)


## Puts an actor on a circle, facing along it.
func place(actor: Node2D, middle: Vector2, radius: float, angle: float) -> void:
	var at := middle + Vector2.from_angle(-angle) * radius
	actor.transform = Transform2D(-angle - PI / 2.0, at * M)


func cast_rays(count: int) -> void:
	var query := PhysicsRayQueryParameters2D.new()
	var space := get_world_2d().direct_space_state
	for index in count:
		query.from = Vector2(index % 40 - 20, index / 50.0 - 20) * M
		query.to = query.from + Vector2.from_angle(index) * 20.0 * M
		space.intersect_ray(query)
