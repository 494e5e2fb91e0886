extends "res://tests/2d/plane.gd"
## The words for calling anything with odd values, in a level where every class is at work.

const Classes := preload("res://tests/editor/support/classes.gd")

const SENSES := [
	"vision", "hearing", "smell", "vibration", "echolocation", "touch", "damage", "pain"
]
## Some of these are the very ends of a range, and so are accepted and played with.
const FLOATS := [NAN, INF, -INF, -1.0, -1e30, 0.0, 1e-30, 1e3, 1e6, 1e12, 1e300]
const INTS := [-1, 0, 256, 65536, (1 << 32) - 1, (1 << 63) - 1, -(1 << 62) * 2]

## "2D" in a 2D level, and otherwise empty.
var suffix := ""
var ai: Node
var thief: Node
var query: Node
var search: Node
## Stands in for a node that was never added.
var outsider: Node


func build_level():
	outsider = Node2D.new() if suffix else Node3D.new()
	tree_exiting.connect(func(): outsider.free())
	Engine.time_scale = 12.0
	var eyes := {profile = profile({vision = sense("vision", {notice_rate = 7})})}
	await (_build_2d if suffix else _build_3d).call(eyes)
	query.set_context(&"Threat", thief)
	search = ClassDB.instantiate("APSSearch" + suffix)
	add_child(search)
	search.add_searcher(ai)
	await _ask()
	await until(ai.can_see.bind(thief))
	await ticks(1)


func _build_2d(eyes: Dictionary):
	wall_2d(Vector2(2, 3) * M, Vector2(1, 2) * M)
	bake_2d(12 * M)
	ai = guard_2d(eyes)
	thief = player_2d(Vector2(3 * M, 0))
	query = asker_2d(preset("queries/flank"), Vector2(-2, -2) * M)
	await until_navigable(Vector2.ZERO)


func _build_3d(eyes: Dictionary):
	wall(Vector3(0, -1, 0), Vector3(12, 1, 12)).name = "Ground"
	place(NavigationRegion3D.new()).name = "Region"
	wall(Vector3(3, 0, -2), Vector3(2, 2, 1))
	bake()
	ai = guard(eyes)
	thief = player(Vector3(0, 0, -3))
	query = asker(preset("queries/flank"), {}, Vector3(-2, 0, 2))
	place(Camera3D.new(), Vector3(0, 2, 6))


## An object of this class that is in use, as far as a game could use it.
func at_work(type: String) -> Object:
	var present := {APS = APS, APSPerception = ai, APSProfile = ai.profile, APSSearch = search}
	present.merge({APSEqsQuery = query, APSTarget = thief.get_node("APSTarget" + suffix)})
	var kind := type.trim_suffix("2D")
	if kind in present:
		return present[kind]
	if not ClassDB.can_instantiate(type):
		return await _snapshot(kind)
	var made: Object = ClassDB.instantiate(type)
	var slot := type.trim_prefix("APS").trim_suffix("Sense").to_lower()
	if kind == "APSEqsQueryTester":
		add_child(configure(made, {profile = question(generator("Ring"), [], {candidates = 4})}))
	elif kind == "APSCoverage":
		await _record(made)
	elif kind == "APSTrail":
		thief.add_child(configure(made, {senses = [&"vision"]}))
	elif kind == "APSVisionCone":
		ai.add_child(made)
	elif made is APSSquad:
		add_child(made)
		made.add_member(ai)
	elif made is Node:
		add_child(made)
	elif slot in SENSES:
		ai.profile.set(slot, made)
	elif made is APSQualityProfile:
		ai.quality_profile = made
	elif made is APSVisibilitySample:
		thief.get_node("APSTarget").visibility_samples = [made]
	elif type.begins_with("APSEqs") and "Custom" not in type:
		query.profile = _question_with(made)
	return made


## Gives the object something to do, and lets APS do it.
func exercise(object: Object):
	if object is APSSoundType or object is APSHearingSense or object is APSAcoustics:
		APS.emit_sound(thief, object if object is APSSoundType else preset("sounds/gunshot"))
		APS.emit_sound_at_location(Vector3(4, 0, -3), preset("sounds/gunshot"))
	elif object is APSPainType or object is APSPainSense:
		ai.report_pain(object if object is APSPainType else preset("pains/smoke"))
	elif object is APSTouchSense or object is APSDamageSense:
		ai.report_touch_contact(thief, APS.CONTACT_GRAB, 0.5)
		ai.report_damage(thief, 10)
	elif object == search and thief in ai.get_known_targets():
		search.begin(thief)
	elif object.get_class().begins_with("APSEqs"):
		query.run_query()
	await ticks(2)
	query.cancel_query()
	search.stop()


## What a game might pass by mistake for this argument or property.
func odd_values(info: Dictionary) -> Array:
	var freed = Node3D.new()
	freed.free()
	var nobody := [null, freed, outsider, Resource.new()]
	var flat_vectors := FLOATS.map(func(number): return Vector2(number, number))
	var vectors := FLOATS.map(func(number): return Vector3(number, 0, number))
	var by_type := {
		TYPE_NIL: nobody + [NAN, -1, Vector2.INF, Vector3.INF, [freed], [vectors]],
		TYPE_OBJECT: nobody,
		TYPE_BOOL: [false, true],
		TYPE_INT: INTS,
		TYPE_FLOAT: FLOATS,
		TYPE_VECTOR2: flat_vectors,
		TYPE_VECTOR2I: [Vector2i.MAX, Vector2i.MIN, Vector2i(-1, 32768)],
		TYPE_CALLABLE: [Callable(), get_name, func(_cell): return null],
		TYPE_VECTOR3: vectors,
		TYPE_COLOR: FLOATS.map(func(number): return Color(number, 0, 0, number)),
		TYPE_RID:
		[RID(), get_world_3d().space, get_viewport().world_2d.space, rid_from_int64(12345)],
		TYPE_STRING_NAME: [&"", &"Wächter/衛兵:%s", StringName("long".repeat(1000))],
		TYPE_ARRAY: [[], [null], [freed], [NAN], range(10000)],
		TYPE_DICTIONARY: [{}, {null: null}, {Threat = freed}, {Threat = NAN}, {Threat = -1}],
		TYPE_PACKED_BYTE_ARRAY: [PackedByteArray(), PackedByteArray(range(256))],
	}
	return by_type[info.type]


## What a game would rightly pass for this argument.
func usual_value(info: Dictionary):
	var by_name := {
		perception = ai,
		pain = preset("pains/smoke"),
		sound_type = preset("sounds/footstep"),
		profile = question(generator("Ring"), [], {candidates = 4}),
		sense = &"vision",
	}
	var by_type := {
		TYPE_NIL: thief,
		TYPE_BOOL: false,
		TYPE_INT: 0,
		TYPE_FLOAT: 0.5,
		TYPE_VECTOR2: Vector2.ONE,
		TYPE_VECTOR2I: Vector2i.ONE,
		TYPE_CALLABLE: func(_cell): return true,
		TYPE_VECTOR3: Vector3.ONE,
		TYPE_STRING_NAME: &"Name",
		TYPE_DICTIONARY: {},
	}
	return by_name.get(info.name, by_type.get(info.type))


func _question_with(part: Resource) -> APSEqsProfile:
	var asked := part as APSEqsProfile if part is APSEqsProfile else APSEqsProfile.new()
	var is_generator := part.get_class().ends_with("Generator")
	asked.generator = part if is_generator else generator("Ring", {radius_max = 4})
	asked.candidates = 4
	if part is APSEqsContext:
		asked.contexts = [part]
	elif part != asked and not is_generator:
		asked.tests = [part]
	return asked


## The classes that only APS makes. Those with no method that takes anything are left out.
func _snapshot(type: String) -> Object:
	if type == "APSEqsResult":
		return await _ask()
	if type == "APSRoute":
		var coverage := await _record(ClassDB.instantiate("APSCoverage" + suffix))
		var at = coverage.get_cell_positions()[-1]
		return coverage.find_unseen_route(at, at, 1)
	return ai.explain(thief) if type == "APSExplanation" else null


func _record(coverage: Node) -> Node:
	var metre := 32 if suffix else 1
	configure(coverage, {cell_size = 2 * metre, max_range = 6 * metre, debug_draw = true})
	add_child(configure(coverage, {start = thief, goal = ai}))
	coverage.record(0.5)
	await coverage.recording_finished
	await ticks(1)
	return coverage


func _ask() -> Object:
	query.run_query()
	return await query.query_finished
