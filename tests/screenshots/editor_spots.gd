@tool
extends "res://tests/screenshots/support/set.gd"
## The other gizmos: sample points, cover points, a smart object's slots and a volume.


func take() -> Image:
	dress(player(Vector3(-3.4, 0, 0.6)), "Player")
	block(Vector3(-1.6, 0, -0.8), Vector3(1.2, 1.1, 0.4))
	block(Vector3(-0.4, 0, -0.8), Vector3(1.2, 2.0, 0.4))
	place(APSCoverPoint.new(), Vector3(-1.6, 0, 0)).quality = APS.COVER_LOW
	place(APSCoverPoint.new(), Vector3(-0.4, 0, 0)).quality = APS.COVER_HIGH
	block(Vector3(2.4, 0, -0.5), Vector3(1.6, 0.45, 0.5))
	var bench: Node3D = place(APSSmartObject.new(), Vector3(2.4, 0, -0.5))
	for side in [-0.5, 0.5]:
		place(Marker3D.new(), Vector3(side, 0, 0.8), bench).gizmo_extents = 0.05
	volume(Vector3(2.4, 1, 0), {shape = APS.SHAPE_BOX, size = Vector3(2.6, 1.96, 2.2)})
	# Selecting a node brings all under it into focus. These push its selection box out of sight.
	for corner in [-5000, 5000]:
		block(Vector3.ONE * corner, Vector3.ONE)
	var group: Node3D = place(Node3D.new(), Vector3(0, 0, 30))
	for child in get_children():
		if child != group:
			child.reparent(group)
	await select((await edit_on_a_floor()).get_child(0))
	await look(Vector3(0.2, 3.2, 6.4), Vector3(0.2, 0.7, 0))
	var picture := await Film.capture(view.get_parent())
	return picture.get_region(Rect2i(0, picture.get_height() / 2 - 170, picture.get_width(), 340))
