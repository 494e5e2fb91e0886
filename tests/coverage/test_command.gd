extends "res://tests/support/stage.gd"
## The command that records a level with no window.

const Level := preload("res://tests/coverage/recording.gd")

var _folder := DirAccess.create_temp("coverage")


func _file(title: String) -> String:
	return _folder.get_current_dir().path_join(title)


func _save_level() -> String:
	var level := Node3D.new()
	add_child(level)
	get_children().slice(0, -1).map(func(it): it.reparent(level))
	level.find_children("*", "", true, false).map(func(it): it.owner = level)
	var scene := PackedScene.new()
	scene.pack(level)
	level.free()
	ResourceSaver.save(scene, _file("level.tscn"))
	return _file("level.tscn")


func _expect(code: int, words: String, arguments: Array):
	var output := []
	var command := ["--headless", "--path", ProjectSettings.globalize_path("res://")]
	command += ["--fixed-fps", "60", "-s", "addons/aps/tools/coverage.gd", "--"]
	equal(OS.execute(OS.get_executable_path(), command + arguments, output, true), code, output[0])
	check(words in output[0] and "SCRIPT ERROR" not in output[0], output[0])
	check(code == 2 or ("ERROR" not in output[0] and "WARNING" not in output[0]), output[0])


func test_it_passes_with_a_route_and_writes_the_map():
	Level.build(self)
	_expect(0, "There is an unseen route", [_save_level()])
	var map := Image.load_from_file(_file("level.coverage.png"))
	var middle := Vector2i(map.get_size() / 2.0)
	check(map.get_pixelv(middle + Vector2i(0, -150)).r > 0.9, "it is watched ahead")
	check(map.get_pixelv(middle + Vector2i(-200, -80)).b > 0.9, "and not to the side")


func test_it_fails_with_no_route_though_the_player_would_have_drawn_the_guard_away():
	var coverage := Level.build(self, false)
	coverage.start = player(Level.FROM * Vector3(0.1, 0, -2))
	place(APSGuard.new(), Vector3.ZERO, get_node("Guard"))
	var arguments := [_save_level(), "--png=" + _file("a b.png"), "--data=" + _file("a.res")]
	_expect(1, "no unseen route", arguments)
	check(FileAccess.file_exists(_file("a b.png")))
	var read: APSCoverage = place(configure(APSCoverage.new(), {data = load(_file("a.res"))}))
	equal(read.get_watched_share(Vector3(0, 0, -2)), 1.0, "the guard has stayed at its post:")


func test_it_never_passes_without_an_answer():
	_expect(2, "Usage", ["level.tscn", "--quick"])
	_expect(2, "not a scene", ["res://missing.tscn"])
	wall()
	_expect(2, "has no APSCoverage", [_save_level()])
	Level.build(self).goal = null
	_expect(2, "Set Start and Goal", [_save_level()])
	Level.build(self)
	var quitter := GDScript.new()
	quitter.source_code = "extends Node3D\nfunc _process(_delta): get_tree().quit()"
	quitter.reload()
	place(quitter.new())
	_expect(2, "the level quit", [_save_level()])
