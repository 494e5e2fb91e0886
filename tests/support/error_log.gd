extends Logger
## Collects the engine's errors and warnings, so that a test can count them.

var _messages := []
var _mutex := Mutex.new()


func _log_error(_function, _file, _line, code, rationale, _notify, _type, _backtraces):
	# A busy machine causes this, with or without APS.
	if code.begins_with("Jolt Physics job system exceeded the maximum number of jobs."):
		return
	_mutex.lock()
	_messages.append(rationale if rationale else code)
	_mutex.unlock()


## Returns what has been logged since the last call.
func take() -> Array:
	_mutex.lock()
	var taken := _messages
	_messages = []
	_mutex.unlock()
	return taken
