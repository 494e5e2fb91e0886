extends Node
## One point on an autopilot's route. It is the script of a Marker3D or a Marker2D.

## The input action to hold on the way here and during the wait, such as sprint or crouch.
@export var hold := &""
## The input action to press once on arrival, such as act.
@export var tap := &""
## Seconds to stay here.
@export var wait := 0.0
