@tool
extends EditorInspectorPlugin
## Puts the Record button, the legend and the verdict at the top of an APSCoverage's inspector.

const CoveragePanel := preload("panel.gd")
const Recorder := preload("recorder.gd")

## Add this to the tree. It outlives a panel, so a recording goes on when the selection changes.
var recorder: Recorder = Recorder.new()


func _can_handle(object: Object) -> bool:
	return object is APSCoverage or object is APSCoverage2D


func _parse_begin(object: Object) -> void:
	add_custom_control(CoveragePanel.new(object, recorder))
