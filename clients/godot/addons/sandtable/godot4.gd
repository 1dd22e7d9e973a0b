## All that Godot 4 spells otherwise than Godot 3.

func decode(text: String):
	return JSON.parse_string(text)


func encode(value) -> String:
	return JSON.stringify(value)


func run(command: String, arguments: Array) -> int:
	return OS.execute(command, arguments, [])


func launch(command: String, arguments: Array) -> int:
	return OS.create_process(command, arguments)


func listener():
	return TCPServer.new()


func read(path: String):
	return FileAccess.get_file_as_bytes(path) if FileAccess.file_exists(path) else null


func link(source: Object, event: String, listener: Object, callback: String) -> void:
	source.connect(event, Callable(listener, callback))
