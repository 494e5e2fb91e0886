extends Node3D
## Draws a guard's plan: the last known position, the uncertainty radius, and where to look and why.

const Ring := preload("res://demo/common/marks/ring.gd")
const SearchingGuard := preload("res://demo/memory/searching_guard.gd")

## Metres between the dots of the path.
const DOT_SPACING := 0.4
const MAX_DOTS := 128

@export var guard: SearchingGuard

@onready var _last_known: Node3D = $LastKnown
@onready var _uncertainty: Ring = $LastKnown/Uncertainty
@onready var _spot: Node3D = $Spot
@onready var _dots: MultiMesh = ($Path as MultiMeshInstance3D).multimesh
@onready var _why: Label = $Caption/Why


func _ready() -> void:
	_dots.instance_count = MAX_DOTS


func _physics_process(_delta: float) -> void:
	visible = guard.plan != null and guard.task != SearchingGuard.Task.WATCH
	_why.visible = visible
	if not visible:
		return
	# Null asks about the latest loss.
	_last_known.position = guard.perception.get_last_known_position(null)
	_uncertainty.radius = guard.perception.get_uncertainty_radius(null)
	_spot.position = guard.plan.spot
	_why.text = "“%s”" % guard.plan.why
	_draw_path(guard.get_planned_path())


# Dots are counted back from the goal, so that they do not move as the guard walks over them.
func _draw_path(path: PackedVector3Array) -> void:
	path.reverse()
	var count := 0
	var along := DOT_SPACING
	for corner in range(1, path.size()):
		var length := path[corner - 1].distance_to(path[corner])
		while along < length and count < MAX_DOTS:
			var dot := path[corner - 1].move_toward(path[corner], along).slide(Vector3.UP)
			_dots.set_instance_transform(count, Transform3D(Basis.IDENTITY, dot))
			count += 1
			along += DOT_SPACING
		along -= length
	_dots.visible_instance_count = count
