@tool
extends Node
## Tells each APSCoverage in the open scene whether the scene has changed since it was recorded.
##
## It polls, a little on each frame, since no signal covers scripts, resources and other scenes.

const SceneHash := preload("scene_hash.gd")

## The metadata in which a recording keeps the hash of its scene.
const SCENE_HASH: StringName = &"scene_hash"
const REST_MSEC: int = 1000
const WORK_USEC: int = 1500

var _hash: SceneHash
var _rests_until: int = 0


func _process(_delta: float) -> void:
	var scene: Node = EditorInterface.get_edited_scene_root()
	if _hash and (scene == null or _hash.scene != scene):
		_hash = null
	if _hash == null and scene and Time.get_ticks_msec() >= _rests_until:
		_rests_until = Time.get_ticks_msec() + REST_MSEC
		_hash = null if _recorded_in(scene).is_empty() else SceneHash.new(scene)
	if _hash and _hash.advance(WORK_USEC):
		for coverage: Node in _recorded_in(scene):
			coverage._set_stale(coverage.data.get_meta(SCENE_HASH) != _hash.finish())
		_hash = null
		_rests_until = Time.get_ticks_msec() + REST_MSEC


static func _recorded_in(scene: Node) -> Array[Node]:
	var has_hash := func(it: Node) -> bool: return it.data and it.data.has_meta(SCENE_HASH)
	var recorded: Array[Node] = []
	recorded.assign(SceneHash.coverages_in(scene).filter(has_hash))
	return recorded
