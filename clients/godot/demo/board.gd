extends Node2D
## Draws blue's view, and turns clicks into orders. Armor is a square, and infantry a disc.

const SIZE = 44.0
const ORIGIN = Vector2(56, 130)
const GROUNDS = {".": "c5cb96", "f": "5d8a55", "^": "b39b6d", "=": "e6dcb8", "u": "9c9489"}
const SIDES = {"blue": "2c5fb3", "red": "b8352b", "nobody": "ffe9a3"}

## Those of this turn, by unit.
var orders := {}

var _view = null
var _selected = null


func show_view(view: Dictionary) -> void:
	_view = view
	_selected = null
	orders = {}
	_redraw()


## A click on a hex, which is [column, row].
func choose(place) -> void:
	if place == null:
		return
	var own = _unit_at("blue", place)
	var enemy = _unit_at("red", place)
	if own == null and _selected != null:
		var order = {"unit": _selected["id"], "order": "move", "to": place}
		if enemy != null:
			order = {"unit": _selected["id"], "order": "attack", "target": enemy["id"]}
		orders[_selected["id"]] = order
	_selected = own
	_redraw()


func middle(place: Array) -> Vector2:
	var along = place[0] + 0.5 * (int(place[1]) % 2)
	return ORIGIN + SIZE * Vector2(along * sqrt(3), place[1] * 1.5)


## The hex under a point, if there is one.
func place_at(point: Vector2):
	for place in _places():
		if middle(place).distance_to(point) < 0.87 * SIZE:
			return place
	return null


func _places() -> Array:
	var all = []
	for row in range(0 if _view == null else _view["map"].size()):
		for column in range(_view["map"][row].length()):
			all.append([column, row])
	return all


func _unit_at(side: String, place: Array):
	for unit in _view[side]["units"]:
		if middle(unit["at"]) == middle(place) and unit.get("in_sight", true):
			return unit
	return null


func _redraw() -> void:
	call("queue_redraw" if has_method("queue_redraw") else "update")


func _draw() -> void:
	if _view == null:
		return
	for place in _places():
		var corners = []
		for nth in range(6):
			corners.append(middle(place) + Vector2(0, SIZE - 1).rotated(nth * PI / 3))
		draw_colored_polygon(corners, Color(GROUNDS[_view["map"][place[1]][place[0]]]))
	for side in ["blue", "red"]:
		for unit in _view[side]["units"]:
			_draw_unit(unit, Color(SIDES[side]))
	for objective in _view["objectives"]:
		var foot = middle(objective["at"]) + Vector2(20, -12)
		draw_line(foot, foot + Vector2(0, -24), Color("222222"), 2)
		var cloth = Color(SIDES[objective.get("held_by", "nobody")])
		draw_rect(Rect2(foot + Vector2(0, -24), Vector2(16, 11)), cloth)


func _draw_unit(unit: Dictionary, colour: Color) -> void:
	var at = middle(unit["at"])
	var order = orders.get(unit["id"], {})
	if order.has("to"):
		draw_line(at, middle(order["to"]), Color("ffffff"), 3)
	for enemy in _view["red"]["units"]:
		if order.get("target", -1) == enemy["id"]:
			draw_line(at, middle(enemy["at"]), Color("ff8a3d"), 3)
	if _selected != null and _selected["id"] == unit["id"]:
		draw_circle(at, 27, Color("ffd34d"))
	colour.a = 1.0 if unit.get("in_sight", true) else 0.4
	if unit["type"] == "armor":
		draw_rect(Rect2(at - Vector2(17, 17), Vector2(34, 34)), colour)
	else:
		draw_circle(at, 19, colour)
	var health = 34 * (1 - unit["damage"] / 100)
	draw_rect(Rect2(at + Vector2(-17, 21), Vector2(health, 5)), Color("1f6b3a"))
