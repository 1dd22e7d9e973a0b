extends Node
## A sandtable server that lives as long as this node. Questions may be asked at once: they wait
## until it listens and has its model, and are answered in order.

## The server listens, and has loaded the model.
signal started
## Something went wrong. It is also in Godot's log, and in the `error` of any request that it ends.
signal failed(message)

const Request = preload("request.gd")
const HOST = "127.0.0.1"
## The seconds that the server has to begin listening, and between two tries to reach it.
const PATIENCE = 10.0
const PAUSE = 0.1

## The program: a name on the PATH, or a path.
var command := "sandtable"
## Who answers `decide` and `act`. Once a model is loaded, it is that.
var agent := "neural"
## A level or a style for it, such as "easy" or "cautious".
var manner := ""
## That of the server, while there is one.
var process_id := -1

var _engine = load(_beside("godot%d.gd" % Engine.get_version_info().major)).new()
var _port := 0
var _queue := []
var _http = null
var _chunks = null
var _is_sent := false
var _is_listening := false
var _age := 0.0
var _next_try := 0.0


## Starts the server, with the model in this file if one is named. Says whether it could.
func start(model_path: String = "") -> bool:
	stop()
	var model = _engine.read(model_path) if model_path != "" else null
	if model_path != "" and model == null:
		return _give_up("cannot read the model %s" % model_path)
	if _engine.run(command, ["--version"]) != 0:
		return _give_up("cannot run %s; install it, or set `command` to its path" % command)
	_port = _free_port()
	process_id = _engine.launch(command, ["serve", "--http", str(_port), "--exit-with-parent"])
	_is_listening = false
	_age = 0.0
	_next_try = PAUSE
	if model == null:
		request("hello").then(self, "_on_started")
	else:
		request("load_model", {"bytes": Marshalls.raw_to_base64(model)}).then(self, "_on_started")
	return true


## Connects `failed` to a method of `listener`, in either version of Godot.
func on_failure(listener: Object, callback: String) -> void:
	_engine.link(self, "failed", listener, callback)


func stop() -> void:
	_end("the server was stopped")


## The orders of the agent for a view. Give new `dice` each time.
func decide(view: Dictionary, dice: int):
	return request("decide", {"view": view, "seed": dice})


## Its action in a game with rules of its own, for `rows` with "global", "units" and "actions".
func act(rows: Dictionary, dice: int):
	var params = {"seed": dice}
	for key in ["global", "units", "actions"]:
		params[key] = rows.get(key)
	return request("act", params)


## Any method of the protocol.
func request(method: String, params: Dictionary = {}):
	var asked = Request.new()
	asked.method = method
	asked.params = params.duplicate(true)
	_queue.append(asked)
	return asked


func _exit_tree() -> void:
	stop()


func _process(delta: float) -> void:
	_age += delta
	if _queue.size() == 0 or _age < _next_try:
		return
	if process_id < 0:
		_give_up("no server is running; call start()")
		return
	if _http == null:
		_http = HTTPClient.new()
		_http.connect_to_host(HOST, _port)
		_chunks = null
		_is_sent = false
	_http.poll()
	match _http.get_status():
		HTTPClient.STATUS_RESOLVING, HTTPClient.STATUS_CONNECTING, HTTPClient.STATUS_REQUESTING:
			pass
		HTTPClient.STATUS_BODY:
			_receive()
		HTTPClient.STATUS_CONNECTED:
			_send()
		_:
			_http = null
			_next_try = _age + PAUSE
			if _is_listening or _age > PATIENCE:
				_give_up("the server has stopped" if _is_listening else "the server did not start")


func _send() -> void:
	var asked = _queue[0]
	if _is_sent:
		_give_up("the server gave no answer")
		return
	if asked.method in ["decide", "act"] and not asked.params.has("agent"):
		asked.params["agent"] = agent if manner == "" else agent + ":" + manner
	var message = {"jsonrpc": "2.0", "id": 1, "method": asked.method, "params": asked.params}
	_http.request(HTTPClient.METHOD_POST, "/", [], _engine.encode(message))
	_is_sent = true
	_is_listening = true


func _receive() -> void:
	while _http.get_status() == HTTPClient.STATUS_BODY:
		var chunk = _http.read_response_body_chunk()
		_chunks = chunk if _chunks == null else _chunks + chunk
		if chunk.size() == 0:
			return
	_http = null
	var text = _chunks.get_string_from_utf8()
	var reply = _engine.decode(text)
	if reply is Dictionary and reply.has("result"):
		_queue.pop_front().finish(reply["result"])
		return
	var cause = reply["error"]["message"] if reply is Dictionary else text
	if _queue[0].method == "load_model" and _queue[0].is_for(self):
		# Nothing may be played by another agent in the model's place.
		_give_up("the model was refused: " + cause)
		return
	var asked = _queue.pop_front()
	asked.error = cause
	_report("%s: %s" % [asked.method, cause])
	asked.finish(null)


func _on_started(result: Dictionary) -> void:
	if result.has("agent") or agent.begins_with("model:"):
		agent = result.get("agent", "neural")
	emit_signal("started")


func _report(message: String) -> void:
	push_error("sandtable: " + message)
	emit_signal("failed", message)


func _give_up(message: String) -> bool:
	_end(message)
	_report(message)
	return false


func _end(cause: String) -> void:
	if process_id > 0:
		OS.kill(process_id)
	process_id = -1
	_http = null
	var unanswered = _queue
	_queue = []
	for asked in unanswered:
		asked.error = cause
		asked.finish(null)


func _free_port() -> int:
	var dice = RandomNumberGenerator.new()
	dice.randomize()
	var listener = _engine.listener()
	var port = 0
	for _try in range(100):
		port = dice.randi_range(20000, 32000)
		if listener.listen(port, HOST) == OK:
			break
	listener.stop()
	return port


func _beside(file: String) -> String:
	return get_script().resource_path.get_base_dir() + "/" + file
