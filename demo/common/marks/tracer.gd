extends RefCounted
## Draws a shot as a line that fades.

const SECONDS := 0.25


static func flash(parent: Node, from: Vector3, to: Vector3, color: Color) -> void:
	var paint := StandardMaterial3D.new()
	paint.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	paint.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	paint.albedo_color = color
	var beam := BoxMesh.new()
	beam.size = Vector3(0.06, 0.06, from.distance_to(to))
	beam.material = paint
	var line := MeshInstance3D.new()
	line.mesh = beam
	line.top_level = true
	line.look_at_from_position((from + to) / 2.0, to)
	parent.add_child(line)
	var fade := line.create_tween()
	fade.tween_property(paint, ^"albedo_color:a", 0.0, SECONDS)
	fade.tween_callback(line.queue_free)
