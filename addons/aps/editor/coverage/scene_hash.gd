@tool
extends RefCounted
## A number that changes with whatever in a scene could change its coverage.

## These settings of an APSCoverage change what it records. The others only change what it shows.
const RECORDED: Array[String] = [
	"duration",
	"team",
	"max_range",
	"cell_size",
	"navigation_layers",
	"standing_height",
	"crouched_height",
]
## Reading the insides of these is slow, and they reach AIs only through colliders and navmeshes.
const LOOKS: Array[String] = ["Texture", "Material", "Mesh", "AudioStream", "Font", "Theme"]
const LIGHTS: Array[String] = ["Light3D", "Light2D", "LightOccluder2D", "CanvasModulate"]

var scene: Node

var _value: int = 0
## Nodes and resources that are still to be read, the last first.
var _waiting: Array = []
## Objects that have been read or are waiting, and markers, which may move freely.
var _known: Dictionary[Object, bool] = {}


func _init(root: Node) -> void:
	scene = root
	_waiting = [root]
	for coverage: Node in coverages_in(root):
		for marker: Node in [coverage.start, coverage.goal]:
			if (marker is Marker3D or marker is Marker2D) and marker.get_child_count() == 0:
				_known[marker] = true


static func coverages_in(root: Node) -> Array[Node]:
	return root.find_children("*", "APSCoverage") + root.find_children("*", "APSCoverage2D")


## Works for about this long, and returns whether the hash is complete.
func advance(usec: int) -> bool:
	var end: int = Time.get_ticks_usec() + usec
	while not _waiting.is_empty() and Time.get_ticks_usec() < end:
		var next: Variant = _waiting.pop_back()
		if is_instance_valid(next):
			_read(next)
	return _waiting.is_empty()


func finish() -> int:
	while not advance(1000):
		pass
	return _value


func _read(object: Object) -> void:
	_add(object.get_class())
	var is_coverage: bool = object is APSCoverage or object is APSCoverage2D
	for property: Dictionary in object.get_property_list():
		var title: String = property["name"]
		# A designer hides a roof to see the map, and that hides nothing from a guard.
		var is_for_editor: bool = title == "visible" or title.begins_with("metadata/_")
		var is_stored: bool = property["usage"] & PROPERTY_USAGE_STORAGE and not is_for_editor
		if title in RECORDED if is_coverage else is_stored:
			_add(object.get(title))
	if object is Node:
		_add(
			(
				object
				. get_groups()
				. filter(func(it: String) -> bool: return not it.begins_with("_"))
				. map(str)
			)
		)
		if LIGHTS.any(object.is_class):
			_add(object.is_visible_in_tree())
		for child: Node in object.get_children():
			if child.owner and child not in _known:
				_waiting.append(child)


func _add(value: Variant) -> void:
	if value is Array:
		for item: Variant in value:
			_add(item)
	elif value is Dictionary:
		_add([value.keys(), value.values()])
	elif typeof(value) != TYPE_OBJECT:
		_value = hash([_value, value])
	elif not is_instance_valid(value):
		_add(null)
	elif value is Node:
		_add(str(scene.get_path_to(value)) if scene.is_ancestor_of(value) else "")
	elif value is Script:
		_add(value.source_code)
	elif value is Resource and (value is PackedScene or LOOKS.any(value.is_class)):
		_add("" if value.is_built_in() else value.resource_path)
	elif value not in _known:
		_known[value] = true
		_waiting.append(value)
