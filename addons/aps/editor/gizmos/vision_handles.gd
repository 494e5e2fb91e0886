@tool
extends RefCounted
## Places a handle for each range and angle of the enabled vision cones.

const Handle := preload("handle.gd")
const SlideHandle := preload("slide_handle.gd")
const SwingHandle := preload("swing_handle.gd")


static func list(vision: APSVisionSense, eyes: Transform3D, has_height: bool) -> Array[Handle]:
	var reach: float = vision.max_range
	var handles: Array[Handle] = [
		SlideHandle.new("Vision Range", vision, &"max_range", eyes, Vector3.FORWARD)
	]
	if vision.keyhole_vision:
		handles.append_array(_keyhole(vision, eyes))
	else:
		handles.append(SwingHandle.new("Half Angle", vision, &"half_angle_deg", eyes, reach))
	if vision.use_separate_vertical_fov and has_height:
		var upright: Transform3D = eyes.rotated_local(Vector3.BACK, PI / 2.0)
		var key: StringName = &"vertical_half_angle_deg"
		handles.append(SwingHandle.new("Vertical Half Angle", vision, key, upright, reach))
	if vision.enable_peripheral_cone:
		# On the left, away from the focal cone's handles.
		var mirrored: Transform3D = eyes.rotated_local(Vector3.BACK, PI)
		handles.append_array(_lesser_cone(vision, "peripheral", mirrored, 0.5))
	if vision.enable_rear_motion_cone:
		var behind: Transform3D = eyes.rotated_local(Vector3.UP, PI)
		handles.append_array(_lesser_cone(vision, "rear_motion", behind, 0.0))
	if vision.near_range > 0.0:
		handles.append_array(_near(vision, eyes))
	return handles


## The near range's handles. They are on the left, away from the keyhole's handles.
static func _near(vision: APSVisionSense, eyes: Transform3D) -> Array[Handle]:
	var mirrored: Transform3D = eyes.rotated_local(Vector3.BACK, PI)
	var aside: Vector3 = Vector3.FORWARD.rotated(
		Vector3.DOWN, deg_to_rad(vision.near_half_angle_deg / 2.0)
	)
	var angle: StringName = &"near_half_angle_deg"
	return [
		SlideHandle.new("Near Range", vision, &"near_range", mirrored, aside),
		SwingHandle.new("Near Half Angle", vision, angle, mirrored, vision.near_range),
	]


static func _keyhole(vision: APSVisionSense, eyes: Transform3D) -> Array[Handle]:
	var near: float = minf(vision.keyhole_near_distance, vision.max_range)
	return [
		SlideHandle.new(
			"Keyhole Near Distance", vision, &"keyhole_near_distance", eyes, Vector3.FORWARD
		),
		SwingHandle.new("Keyhole Near Angle", vision, &"keyhole_near_angle", eyes, near),
		SwingHandle.new("Keyhole Far Angle", vision, &"keyhole_far_angle", eyes, vision.max_range),
	]


## The range handle is on the arc, at the fraction `aside` of the way from the axis to the edge.
static func _lesser_cone(
	vision: APSVisionSense, prefix: String, frame: Transform3D, aside: float
) -> Array[Handle]:
	var angle: String = prefix + "_half_angle_deg"
	var share: String = prefix + "_range_scale"
	var direction: Vector3 = Vector3.FORWARD.rotated(
		Vector3.DOWN, deg_to_rad(vision.get(angle) * aside)
	)
	var slide: SlideHandle = SlideHandle.new(
		share.capitalize(), vision, share, frame, direction * vision.max_range
	)
	slide.step = 0.01
	slide.most = 1.0
	var reach: float = vision.max_range * vision.get(share)
	return [
		slide, SwingHandle.new(prefix.capitalize() + " Half Angle", vision, angle, frame, reach)
	]
