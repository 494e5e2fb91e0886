extends "res://tests/2d/plane.gd"
## The words for games on a grid: a seeded maze, monsters, and a player who steps from cell to cell.

const WAYS := [Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT, Vector2i.UP]
const SIDE := 16

var random := RandomNumberGenerator.new()
var rows := []
var monsters := []
var hero: Node2D
## Each signal so far, as text.
var story := []


func draw_maze(maze_seed: int):
	random.seed = maze_seed
	rows = []
	for y in SIDE:
		var is_wall := func(x):
			return x % (SIDE - 1) == 0 or y % (SIDE - 1) == 0 or random.randf() < 0.2
		rows.append("".join(range(SIDE).map(func(x): return "#" if is_wall.call(x) else ".")))


func is_open(at: Vector2i) -> bool:
	return rows[at.y][at.x] == "."


func open_cell() -> Vector2:
	var at := Vector2i.ZERO
	while not is_open(at):
		at = Vector2i(random.randi() % SIDE, random.randi() % SIDE)
	return cell(at.x, at.y)


## Adds the monsters and the player, none of which has a body.
func populate():
	story = []
	monsters = []
	hero = place(Node2D.new(), open_cell())
	hero.add_child(APSTarget2D.new())
	for kind in ["stealth_guard", "soldier", "guard_dog", "zombie"]:
		var ai: Node = configure(
			APSPerception2D.new(), {profile = preset(kind), team = &"monsters"}
		)
		ai.eye_direction_mode = APS.EYE_MOVEMENT
		monsters.append(place(Node2D.new(), open_cell()))
		monsters[-1].add_child(ai)
		for entry in ai.get_signal_list().filter(func(it): return it.name.begins_with("ai_")):
			ai.connect(entry.name, _note.bind(kind, entry.name))


## Moves everyone one cell. The player's step makes a noise.
func take_turn():
	for actor: Node2D in monsters + [hero]:
		var to: Vector2i = Vector2i(actor.position / M) + WAYS[random.randi() % 4]
		if is_open(to):
			actor.position = cell(to.x, to.y)
	APS.emit_sound(hero, preset("sounds/footstep"))


## Says where two stories first differ.
func check_same(first: Array, second: Array, what: String):
	check(first.size() > 20, "%s: only %d signals" % [what, first.size()])
	for index in mini(first.size(), second.size()):
		if not equal(second[index], first[index], "%s, signal %d" % [what, index]):
			return
	equal(second.size(), first.size(), what)


func _note(...values):
	var plain := func(it): return snappedf(it, 0.01) if it is float else it
	story.append(str(values.filter(func(it): return it is not Object).map(plain)))
