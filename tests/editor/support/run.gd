@tool
extends "res://tests/editor/support/driver.gd"
## Runs every test_* method of every tests/editor/**/test_*.gd.

const Runner := preload("res://tests/support/runner.gd")


func _work():
	var runner := Runner.new(self, close_scenes)
	runner.time_limit = 200.0
	return await runner.run(Runner.find_suites("res://tests/editor"))
