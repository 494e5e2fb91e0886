extends SceneTree
## A client of the multiplayer test. Its arguments are the server's port, a file to which it
## writes what it knows once the server has gone, and whether the level is 2D.

const Game := preload("res://tests/multiplayer/game.gd")
const TIME_LIMIT := 120.0

var _game := Game.new()


func _initialize():
	Engine.max_fps = 60
	_game.errors = Game.ErrorLog.new()
	OS.add_logger(_game.errors)
	var peer := ENetMultiplayerPeer.new()
	peer.create_client("127.0.0.1", int(OS.get_cmdline_user_args()[0]))
	get_multiplayer().multiplayer_peer = peer
	get_multiplayer().server_disconnected.connect(_on_server_gone)
	_game.is_2d = OS.get_cmdline_user_args()[2] == "true"
	root.add_child(_game)
	create_timer(TIME_LIMIT).timeout.connect(quit.bind(1))


func _on_server_gone():
	await create_timer(0.5).timeout
	var path := OS.get_cmdline_user_args()[1]
	FileAccess.open(path + ".part", FileAccess.WRITE).store_var(_game.describe())
	DirAccess.rename_absolute(path + ".part", path)
	OS.remove_logger(_game.errors)
	quit()
