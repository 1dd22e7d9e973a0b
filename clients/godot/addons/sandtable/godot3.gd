## All that Godot 3 spells otherwise than Godot 4.

func decode(text: String):
	return parse_json(text)


func encode(value) -> String:
	return to_json(value)


func run(command: String, arguments: Array) -> int:
	return OS.execute(command, arguments, true, [])


func launch(command: String, arguments: Array) -> int:
	return OS.execute(command, arguments, false)


func listener():
	return TCP_Server.new()


func read(path: String):
	var file = File.new()
	return file.get_buffer(file.get_len()) if file.open(path, File.READ) == OK else null


func link(source: Object, event: String, listener: Object, callback: String) -> void:
	source.connect(event, listener, callback)
