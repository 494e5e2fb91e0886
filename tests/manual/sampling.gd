extends "res://tests/queries/surveying.gd"
## The words for turning the manual's samples into running scripts.


class Printed:
	extends Logger
	var lines := []

	func _log_message(message, _is_error):
		lines.append(message.strip_edges())


func pages() -> Array:
	var files := Array(DirAccess.get_files_at("res://docs"))
	files = files.filter(func(file): return file.ends_with(".md"))
	return ["res://README.md"] + files.map(func(file): return "res://docs/" + file)


func samples_of(page: String) -> Array:
	var text := FileAccess.get_file_as_string(page).replace("\r", "")
	var found := RegEx.create_from_string("(?s)```gdscript\n(.*?)```").search_all(text)
	return found.map(func(block): return block.get_string(1))


func compile(source: String) -> GDScript:
	var script := GDScript.new()
	script.source_code = source
	equal(script.reload(), OK, source)
	return script


## A guard with the sample for its script, after the members that the sample takes for granted.
## A sample of bare statements becomes the method `play`.
func scripted(sample: String, members := "", asked: APSEqsProfile = null) -> CharacterBody3D:
	var actor := body()
	remove_child(actor)
	actor.request_ready()
	actor.set_script(compile("extends CharacterBody3D\n%s\n%s" % [members, _as_methods(sample)]))
	var query: APSEqsQuery = configure(APSEqsQuery.new(), {profile = asked, auto_run = false})
	for part in [APSPerception.new(), query, NavigationAgent3D.new()]:
		actor.add_child(part, true)
	return place(actor)


func scripted_2d(sample: String) -> CharacterBody2D:
	var actor: CharacterBody2D = compile("extends CharacterBody2D\n" + _as_methods(sample)).new()
	actor.add_child(APSPerception2D.new(), true)
	return place(actor, Vector2.ZERO)


## A level with cover, and a scripted guard who knows of a threat and can ask for cover from it.
func under_fire(sample: String, members := "") -> CharacterBody3D:
	wall(Vector3(4, 0, 0), Vector3(3, 3, 0.5))
	bake()
	var threat := player(Vector3(0, 0, -8))
	var actor := scripted(sample, members, preset("queries/find_cover"))
	await settle()
	await until_state(actor.get_node("APSPerception"), threat, APS.STATE_TRACKED)
	return actor


func check_in_cover(point: Vector3):
	check(point.x > 2 and point.z > 0 and point.length() < 9, "%s is not behind the wall" % point)


func _as_methods(sample: String) -> String:
	var has_methods := RegEx.create_from_string("(?m)^func ").search(sample) != null
	return sample if has_methods else "func play():\n" + sample.indent("\t")
