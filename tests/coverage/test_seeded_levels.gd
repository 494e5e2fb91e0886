extends "res://tests/support/scenario.gd"
## Recordings agree with real targets. `cargo xtask bench coverage-levels` plays fifty levels.

const Audit := preload("res://tests/coverage/audit.gd")


func test_shares_match_followers_pass_and_sneaks_are_noticed():
	var audit := Audit.new()
	# A route keeps a margin, so it is not found where a sneak would be noticed as it arrives.
	audit.stay = 0.5
	for number in 3:
		await audit.play(self, number)
	check(audit.close_probes >= 0.95 * audit.probes, "%d shares are close" % audit.close_probes)
	check(audit.routes_with_waits > 0 and audit.dead_ends > 0, "the levels are hard enough")
	equal([audit.suspected_followers, audit.unnoticed_sneaks], [0, 0])
