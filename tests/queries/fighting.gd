extends "res://tests/support/people.gd"
## The words for soldiers who look for positions.

const FLAT := Vector3(1, 0, 1)
const THREAT := Vector3(0, 0, -12)


## A soldier's query, which claims its answers.
func soldier(at: Vector3, asked: APSEqsProfile, threat = THREAT, team := &"squad") -> APSEqsQuery:
	var actor := guard({profile = preset("soldier"), team = team}, at).get_parent()
	var settings := {profile = asked, auto_run = false, claim_cover = true}
	var query: APSEqsQuery = place(configure(APSEqsQuery.new(), settings), Vector3.ZERO, actor)
	query.set_context(&"Threat", threat)
	return query


func navigate():
	bake()
	await settle()


## Runs queries that all start on one tick.
func run_all(queries: Array) -> Array:
	var lists := queries.map(results_of)
	queries.map(func(query): query.run_query())
	await until(func(): return lists.all(func(list): return not list.is_empty()))
	return lists.map(func(list): return list[0])


## Whether a real soldier at one point, looking at the other, sees a figure of this height there.
func sees(from: Vector3, to: Vector3, height := 1.8) -> bool:
	return await real_ai_sees(preset("soldier"), from * FLAT, to * FLAT, height)


func gap(a: Vector3, b: Vector3) -> float:
	return (a * FLAT).distance_to(b * FLAT)
