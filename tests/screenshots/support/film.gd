@tool
extends RefCounted
## Reads what is on the screen.


## The whole window that holds a node, or just a control's part of it.
static func capture(node: Node) -> Image:
	await node.get_tree().process_frame
	# An idle editor draws nothing unless it is made to.
	RenderingServer.force_draw()
	var window := node.get_tree().root.get_texture().get_image()
	return window.get_region(node.get_global_rect()) if node is Control else window
