extends SceneTree
## Plays the demo with no window, by clicks, and prints what becomes of it. It is for Godot 3.

var _demo = load("res://demo/demo.tscn").instance()
var _has_failed := false


func _initialize() -> void:
	_demo.ai.on_failure(self, "_on_failed")
	root.add_child(_demo)


func _on_failed(message: String) -> void:
	print("failed: ", message)
	_has_failed = true


func _idle(_delta: float) -> bool:
	if _demo.outcome != null:
		print("over: ", _demo.label.text)
	elif _demo.seen != null:
		print(
			"turn %d against %s in %d" % [_demo.seen["turn"], _demo.ai.agent, _demo.ai.process_id]
		)
		for unit in _demo.seen["view"]["blue"]["units"]:
			_click(unit["at"])
			_click([4, 2])
		print("orders: ", _demo.board.orders.size())
		if OS.has_environment("LINGER"):
			OS.delay_msec(int(OS.get_environment("LINGER")))
		_demo.end_turn()
	if _has_failed or _demo.outcome != null:
		quit()
	return false


func _click(place: Array) -> void:
	var click = InputEventMouseButton.new()
	click.button_index = BUTTON_LEFT
	click.pressed = true
	click.position = _demo.board.middle(place)
	_demo._unhandled_input(click)
