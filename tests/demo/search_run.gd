extends "res://tests/demo/room_run.gd"
## What the tests of the memory rooms share: following one search from the loss to its end.


## Waits for the next loss. Returns the arguments of ai_lost, with the reason and the plan.
func next_loss() -> Dictionary:
	var before := signals.count("ai_lost")
	await until(func(): return signals.count("ai_lost") > before, 40.0)
	var loss := signals.last("ai_lost").duplicate()
	loss.reason = guard.perception.get_loss_reason(player)
	loss.spot = guard.plan.spot
	loss.why = guard.plan.why
	return loss


## The plan must be drawn, and the guard must walk it without sensing the player again.
func follow_search(loss: Dictionary):
	var marks: Node3D = room.get_node("PlanMarks")
	var uncertainty: Ring = marks.get_node("LastKnown/Uncertainty")
	var story := signals.story()
	await ticks(2)
	var radius := uncertainty.radius
	check(marks.visible and marks.get_node("Caption/Why").visible, "the plan is shown")
	check(loss.why in marks.get_node("Caption/Why").text, "says why")
	near(marks.get_node("LastKnown").position, loss.last_known, 0.01, "the last known mark")
	near(marks.get_node("Spot").position, loss.spot, 0.01, "the spot's mark")
	check(marks.get_node("Path").multimesh.visible_instance_count > 5, "the path is drawn")

	await until(func(): return guard.task == Guard.Task.LOOK_AROUND, 15.0)
	near(guard.position, loss.spot, 0.5, "where the guard looks")
	check(uncertainty.radius > radius + 1.0, "the radius grew to %s" % uncertainty.radius)
	equal(signals.story(), story, "beliefs during the search")
	check(guard.position.distance_to(player.position) > 2.0, "does not follow the unseen player")


## The guard must be looking at least this far from where it lost the player.
func check_looks_beyond(loss: Dictionary, metres: float):
	var gap := guard.position.distance_to(loss.last_known)
	check(gap > metres, "looks %s m from the last known position" % gap)
