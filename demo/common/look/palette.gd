extends RefCounted
## The colours that have a meaning. Scenery colours are in the materials beside this file.

const CALM := Color("8fb4e8")
const SUSPICIOUS := Color("ffc94d")
const ALERT := Color("ff5a5f")
const SEARCHING := Color("c792ff")
const PLAYER := Color("40d9b8")

## The colour of each task of an APSGuard.
const TASKS: Dictionary[int, Color] = {
	APS.TASK_PATROL: CALM,
	APS.TASK_NOTICE: SUSPICIOUS,
	APS.TASK_INVESTIGATE: SUSPICIOUS,
	APS.TASK_CHASE: ALERT,
	APS.TASK_SEARCH: SEARCHING,
	APS.TASK_HELD: ALERT,
}
