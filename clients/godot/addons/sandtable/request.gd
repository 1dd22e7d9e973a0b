## One question to the server, which is answered in a later frame.

## Gives the result, or null if there is an `error`.
signal completed(result)

var method := ""
var params := {}
var error := ""

var _listener = null
var _callback := ""


## Has a method of `listener` called with the result, unless the request fails.
func then(listener: Object, callback: String) -> void:
	_listener = listener
	_callback = callback


func is_for(listener: Object) -> bool:
	return _listener == listener


func finish(result) -> void:
	if result != null and is_instance_valid(_listener):
		_listener.call(_callback, result)
	emit_signal("completed", result)
