extends "res://tests/soak/soak.gd"
## The short form of `cargo xtask soak`.


func test_a_minute_and_a_half_of_mischief():
	begin(1)
	for index in 2:
		await play_round(45)
	check_coverage(["handlers", "ai_see", "ai_hear", "ai_lost", "spot found", "state_loaded"])
