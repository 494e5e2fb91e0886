extends RefCounted
## The query profiles that the benchmarks run.

const Baseline := preload("res://tests/bench/hiding_baseline.gd")


## The baseline's work. It needs the context `Threat`.
static func hiding() -> APSEqsProfile:
	var grid := APSEqsGridGenerator.new()
	grid.spacing = Baseline.SPACING
	grid.radius_min = 0.0
	grid.radius_max = Baseline.SPACING * (Baseline.ACROSS - 1) / 2.0
	var hidden := APSEqsLineOfSightTest.new()
	hidden.context = &"Threat"
	hidden.prefer_occluded = true
	var walk := APSEqsPathLengthTest.new()
	# The baseline keeps a walk of any length, so the band must not discard one.
	walk.band_max = APSEqsProfile.new().max_path_length
	walk.prefer = APS.PREFER_NEARER
	return _all_of(grid, [hidden, walk], Baseline.ACROSS * Baseline.ACROSS)


## Generated cover with no tests, so that finding it is all of the work.
static func cover() -> APSEqsProfile:
	return _all_of(APSEqsCoverPointsGenerator.new(), [], 1024)


## Succeeds if there is navmesh under the querier. It is the least that needs the copy.
static func footing() -> APSEqsProfile:
	var grid := APSEqsGridGenerator.new()
	grid.radius_min = 0.0
	grid.radius_max = 0.0
	return _all_of(grid, [], 1)


static func _all_of(generator: Resource, tests: Array[Resource], count: int) -> APSEqsProfile:
	var profile := APSEqsProfile.new()
	profile.generator = generator
	profile.tests = tests
	profile.run_mode = APS.RUN_ALL_MATCHING
	profile.candidates = count
	profile.max_results = count
	return profile
