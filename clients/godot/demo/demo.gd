extends Node2D
## A small hex map, on which the player is blue and a trained model is red.

const Sandtable = preload("res://addons/sandtable/sandtable.gd")
const Board = preload("board.gd")
const SCENARIO = """
turns = 8
map = ["..f...^..", ".ff..f...", "====u====", "..^...ff.", "....f...."]
objectives = [{ at = [4, 2], points = 2 }, { at = [2, 3] }, { at = [6, 0] }]
blue.units = [
  { type = "armor", at = [0, 2] },
  { type = "infantry", at = [0, 1] },
  { type = "infantry", at = [0, 3] },
]
red.units = [
  { type = "armor", at = [8, 2] },
  { type = "infantry", at = [8, 1] },
  { type = "infantry", at = [8, 3] },
]
"""
const HELP = "Hold the most flags after turn 8. Click a blue unit, then a hex or an enemy."

var ai = Sandtable.new()
var board = Board.new()
var label = Label.new()
## The latest result of the protocol's `view`, while it is the player's turn.
var seen = null
var outcome = null

var _id = 0


func _ready() -> void:
	for child in [ai, board, label]:
		add_child(child)
	label.set_position(Vector2(16, 12))
	if OS.has_environment("SANDTABLE"):
		ai.command = OS.get_environment("SANDTABLE")
	var shipped = "../../models/pretrained/tactical.safetensors"
	var model = ProjectSettings.globalize_path("res://") + shipped
	if OS.has_environment("SANDTABLE_MODEL"):
		model = OS.get_environment("SANDTABLE_MODEL")
	ai.on_failure(self, "_on_failed")
	if ai.start(model):
		randomize()
		ai.request("new_game", {"text": SCENARIO, "seed": randi()}).then(self, "_on_status")


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == 1:
		board.choose(board.place_at(event.position))
	elif event.is_action_pressed("ui_accept"):
		end_turn()


func end_turn() -> void:
	if seen != null:
		seen = null
		label.text = "Red is thinking."
		_submit("blue", board.orders.values())


func _submit(side: String, orders: Array) -> void:
	ai.request("submit", {"id": _id, "side": side, "orders": orders}).then(self, "_on_status")


func _on_status(status: Dictionary) -> void:
	_id = status["id"]
	var side = "red" if status["awaits"] == ["red"] else "blue"
	ai.request("view", {"id": _id, "side": side}).then(self, "_on_%s_view" % side)


func _on_red_view(result: Dictionary) -> void:
	ai.decide(result["view"], randi()).then(self, "_on_decision")


func _on_decision(decision: Dictionary) -> void:
	_submit("red", decision["orders"])


func _on_blue_view(result: Dictionary) -> void:
	board.show_view(result["view"])
	outcome = result["outcome"]
	if outcome == null:
		seen = result
		label.text = "Turn %d. %s Enter ends the turn." % [result["turn"], HELP]
	else:
		label.text = "A draw." if outcome["winner"] == null else "%s wins." % outcome["winner"]


func _on_failed(message: String) -> void:
	label.text = message
