@tool
extends "gizmo.gd"
## Shows an APSPerception's eyes, its vision cones and the range of its other senses.

const ProfileClaim := preload("profile_claim.gd")
const SlideHandle := preload("slide_handle.gd")
const VisionHandles := preload("vision_handles.gd")

const CONE_COLORS: Dictionary[String, Color] = {
	"focal": Color("ffca5f"),
	"peripheral": Color("ff8f45"),
	"rear": Color("ff5f8f"),
	"near": Color("fff1c2")
}
## Each ring's icon, its colour, and its handle's angle in degrees to the right of forward.
const RINGS: Dictionary[String, Array] = {
	"APSHearingSense": ["hearing_sense", Color("5fb2ff"), 140.0],
	"APSSmellSense": ["smell_sense", Color("8eef97"), 115.0],
	"APSVibrationSense": ["vibration_sense", Color("c38ef1"), -115.0],
	"APSEcholocationSense": ["echolocation_sense", Color("45d7ff"), -80.0],
	"APSCustomSense": ["custom_sense", Color("e0e0e0"), -140.0],
}

var _stealth_guard: APSProfile = APSProfile._make_stealth_guard()
## At its default, hearing is limited by each sound's own range, so a ring would mislead.
var _unlimited_hearing: float = APSHearingSense.new().max_range


func _get_gizmo_name() -> String:
	return "APSPerception"


func _state(node: Node) -> Array:
	return [node.get_eye_view_point(), _profile_of(node)._get_fingerprint()]


func _draw(pen: Pen, node: Node) -> void:
	var profile: APSProfile = _profile_of(node)
	pen.frame = Lift.facing(node.get_eye_view_point())
	pen.ball(Vector3.ZERO, 0.06, Color.WHITE)
	pen.clickable_lines(Pen.arrow(Vector3.ZERO, Vector3.FORWARD * 0.8), Color.WHITE)
	if profile.vision != null:
		for outline: Dictionary in profile.vision._get_outlines():
			_draw_cone(pen, outline, node is Node3D)
	for sense: Resource in _ringed_senses(profile):
		_draw_ring(pen, sense)


func handles_of(node: Node) -> Array[Handle]:
	var profile: APSProfile = _profile_of(node)
	var eyes: Transform3D = Lift.facing(node.get_eye_view_point())
	var handles: Array[Handle] = []
	if profile.vision != null:
		handles = VisionHandles.list(profile.vision, eyes, node is Node3D)
	for sense: Resource in _ringed_senses(profile):
		var label: String = sense.get_class().trim_prefix("APS").trim_suffix("Sense") + " Range"
		# Custom senses share an angle, so each extra handle is rotated a little.
		var bearing: float = RINGS[sense.get_class()][2]
		if sense is APSCustomSense:
			bearing -= 5.0 * profile.custom_senses.find(sense)
		handles.append(SlideHandle.new(label, sense, &"max_range", eyes, _toward(bearing)))
	return handles


func _claim(node: Node, holder: Object, ongoing: Edit) -> Object:
	return ProfileClaim.claim(node, _profile_of(node), holder, ongoing)


func _draw_cone(pen: Pen, outline: Dictionary, has_height: bool) -> void:
	var color: Color = CONE_COLORS[outline.kind]
	pen.lines(outline.level, color)
	if pen.is_in_focus:
		pen.triangles(outline.fill, Color(color, 0.14))
	if pen.is_in_focus and has_height:
		pen.lines(outline.frame, Color(color, 0.25))


func _draw_ring(pen: Pen, sense: Resource) -> void:
	var ring: Array = RINGS[sense.get_class()]
	var half_angle: float = sense._get_half_angle_deg() if sense is APSEcholocationSense else 180.0
	var lines: PackedVector3Array = Pen.arc(sense.max_range, half_angle)
	if half_angle < 180.0:
		lines.append_array([lines[0], Vector3.ZERO, Vector3.ZERO, lines[-1]])
	pen.lines(lines, ring[1])
	if pen.is_in_focus:
		var icon: Texture2D = load("res://addons/aps/icons/%s.svg" % ring[0])
		pen.icon(_toward(ring[2]) * (sense.max_range * 1.06 + 0.4), icon)


func _ringed_senses(profile: APSProfile) -> Array[Resource]:
	var senses: Array[Resource] = [profile.smell, profile.vibration, profile.echolocation]
	senses.append_array(profile.custom_senses)
	if profile.hearing != null and profile.hearing.max_range < _unlimited_hearing:
		senses.append(profile.hearing)
	return senses.filter(func(sense: Resource) -> bool: return sense != null)


func _profile_of(perception: Node) -> APSProfile:
	return perception.profile if perception.profile != null else _stealth_guard


func _toward(bearing: float) -> Vector3:
	return Vector3.FORWARD.rotated(Vector3.DOWN, deg_to_rad(bearing))
