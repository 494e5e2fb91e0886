@tool
extends EditorPlugin
## Lists APS among the project's plugins. Perception runs whether it is on or off.
