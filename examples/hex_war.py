"""A hex wargame in plain Python, as an outside game. docs/outside-game.md explains it.

    sandtable train --env "cmd:python3 examples/hex_war.py"

The sides take turns. Each unit moves, and may then attack. After six turns a town is worth three
points and each step of a unit one, and the side with more points wins.
"""

import json
import random
import sys
from dataclasses import dataclass
from typing import Any

Hex = tuple[int, int]
State = dict[str, Any]

SEATS = ("blue", "red")
TURNS, TOWN_POINTS = 6, 3
#: The hexes of a hexagon, in axial coordinates.
BOARD = [(q, r) for q in range(-4, 5) for r in range(-4, 5) if abs(q + r) <= 4]
DISTANCE = {
    a: {b: max(abs(a[0] - b[0]), abs(a[1] - b[1]), abs(sum(a) - sum(b))) for b in BOARD}
    for a in BOARD
}
NEIGHBOURS = {a: [b for b in BOARD if DISTANCE[a][b] == 1] for a in BOARD}
#: The odds table: a row for each of 1:2, 1:1, 2:1, 3:1 and 4:1, and a column for each roll.
#: A: the attacker loses a step. R: the defender retreats. D: it loses a step too. E: it is destroyed.
ODDS = ["AAAA-R", "AA--RD", "A-RRDD", "-RRDDE", "RDDDEE"]


@dataclass(eq=False)
class Unit:
    side: int
    power: int
    speed: int
    at: Hex
    steps: int = 2

    @property
    def strength(self) -> float:
        return self.power * (1 + self.steps) / 3


class HexWar:
    name = "hex-war"
    features = {
        "global": ["time", "moves_last", "lead", "towns", "undecided", "power", "steps", "speed"],
        "unit": ["is_enemy", "is_undecided", "strength", "distance", "is_in_town"],
        "action": [
            *("stays", "cover", "in_town", "takes_town", "to_prize", "to_our_town"),
            *("friends_next", "enemies_next", "threat", "to_enemy", "pins", "to_centre"),
            *("attacks", "odds", "target_steps", "target_in_town", "target_is_trapped"),
        ],
    }

    def reset(self, seed: int) -> State:
        """Draws a set-up in which red's half of the board is blue's, turned about."""
        self.dice = dice = random.Random(seed)
        half = [hex for hex in BOARD if hex < (0, 0)]
        self.woods = {h for q, r in dice.sample(half, 6) for h in [(q, r), (-q, -r)]}
        town = dice.choice([hex for hex in half if hex[0] >= -1 and DISTANCE[hex][0, 0] >= 2])
        self.towns: dict[Hex, int | None] = {town: None, (0, 0): None, (-town[0], -town[1]): None}
        self.units: dict[Hex, Unit] = {}
        self.reserves: list[Unit] = []
        for nth, (q, r) in enumerate(dice.sample([hex for hex in half if hex[0] <= -3], 6)):
            power, speed = dice.choice([(3, 2), (4, 2), (5, 3)])
            pair = [Unit(0, power, speed, (q, r)), Unit(1, power, speed, (-q, -r))]
            if nth < 4:
                self.units.update((unit.at, unit) for unit in pair)
            else:
                self.reserves += pair
        self.first, self.half_turns = dice.randrange(2), -1
        self.undecided: list[Unit] = []
        return self.next_state()

    def step(self, action: int) -> State:
        unit, (to, target) = self.undecided.pop(), self.orders[action]
        self.move(unit, to)
        if target:
            result = self.dice.choice(ODDS[self.column(unit, to, target)])
            if result == "A":
                self.hit(unit, 1)
            elif result != "-":
                ways = self.retreats(target, to)
                self.hit(target, "RDE".index(result) + (not ways))
                if ways and target.steps > 0:
                    self.move(target, max(ways, key=DISTANCE[to].__getitem__))
        return self.next_state()

    def move(self, unit: Unit, to: Hex) -> None:
        self.units.pop(unit.at, None)
        unit.at, self.units[to] = to, unit
        if to in self.towns:
            self.towns[to] = unit.side

    def hit(self, unit: Unit, steps: int) -> None:
        unit.steps -= steps
        if unit.steps <= 0:
            del self.units[unit.at]

    def zone(self, side: int) -> set[Hex]:
        """The zone of control: the hexes next to a side's units."""
        return {hex for it in self.units.values() if it.side == side for hex in NEIGHBOURS[it.at]}

    def reach(self, unit: Unit) -> list[Hex]:
        """A unit stops when it enters woods or an enemy's zone of control."""
        stops, found, edge = self.zone(1 - unit.side) | self.woods, {unit.at: None}, [unit.at]
        for _ in range(unit.speed):
            near = {hex: None for at in edge for hex in NEIGHBOURS[at] if hex not in self.units}
            edge = [hex for hex in near if hex not in found and hex not in stops]
            found |= near
        return list(found)

    def retreats(self, unit: Unit, attacker: Hex) -> list[Hex]:
        barred = self.zone(1 - unit.side).union(self.units, NEIGHBOURS[attacker], [attacker])
        return [hex for hex in NEIGHBOURS[unit.at] if hex not in barred]

    def cover(self, hex: Hex) -> float:
        return 1.5 if hex in self.woods or hex in self.towns else 1

    def column(self, unit: Unit, at: Hex, target: Unit) -> int:
        """The row of the odds table. Every friend next to the target adds its strength."""
        near = [self.units.get(hex) for hex in NEIGHBOURS[target.at] if hex != at]
        support = sum(it.strength for it in near if it and it is not unit and it.side == unit.side)
        return min(4, int((unit.strength + support) / (target.strength * self.cover(target.at))))

    def lead(self, side: int) -> int:
        steps = sum(it.steps if it.side == side else -it.steps for it in self.units.values())
        holders = list(self.towns.values())
        return steps + TOWN_POINTS * (holders.count(side) - holders.count(1 - side))

    def next_state(self) -> State:
        while not self.undecided:
            self.half_turns += 1
            if self.half_turns == 2 * TURNS:
                return {"payoff": (self.lead(0) > 0) - (self.lead(0) < 0)}
            side = (self.first + self.half_turns) % 2
            # Reinforcements come in from the third turn, as soon as their hex is free.
            for unit in [it for it in self.reserves if it.side == side and self.half_turns >= 4]:
                if unit.at not in self.units:
                    self.reserves.remove(unit)
                    self.move(unit, unit.at)
            own = [it for it in self.units.values() if it.side == side]
            self.undecided = sorted(own, key=lambda it: -DISTANCE[it.at][0, 0])
        return self.describe(self.undecided[-1])

    def describe(self, me: Unit) -> State:
        """The decision of one unit, as its side sees it: the same numbers serve both seats."""
        others = [it for it in self.units.values() if it is not me]
        enemies = [it for it in others if it.side != me.side]
        friends = [it for it in others if it.side == me.side]
        prizes = [town for town, holder in self.towns.items() if holder != me.side]
        ours = [town for town in self.towns if town not in prizes]
        trapped = {it.at: not self.retreats(it, me.at) for it in enemies}
        self.orders: list[tuple[Hex, Unit | None]] = []
        rows, scores = [], []
        for to in self.reach(me):
            far = DISTANCE[to]
            targets = [it for it in enemies if far[it.at] == 1]
            threat = sum(it.strength for it in enemies if far[it.at] <= it.speed + 1)
            to_prize = min((far[town] for town in prizes), default=0)
            place = [
                *(to == me.at, self.cover(to) > 1, to in self.towns, to in prizes, to_prize / 4),
                min((far[town] for town in ours), default=8) / 4,
                sum(far[it.at] == 1 for it in friends) / 2,
                len(targets) / 2,
                round(threat / (me.strength * self.cover(to)) / 4, 2),
                min((far[it.at] for it in enemies), default=8) / 4,
                sum(far[it.at] == 1 and it.at in self.towns for it in enemies),
                far[0, 0] / 4,
            ]
            for target in [None, *targets]:
                column = self.column(me, to, target) if target else 0
                attack = [0.0] * 5
                if target:
                    is_in_town = target.at in self.towns
                    attack = [1, column / 4, target.steps / 2, is_in_town, trapped[target.at]]
                self.orders.append((to, target))
                rows.append(place + attack)
                # The greedy bot attacks at 2:1 or better, and makes for the nearest town it lacks.
                scores.append((2 * column - 3 if target else 0) - to_prize + 2 * (to in self.towns))
        return {
            "seat": SEATS[me.side],
            "global": [
                *(self.half_turns // 2 / 4, self.half_turns % 2, self.lead(me.side) / 8),
                *(len(ours) / 2, len(self.undecided) / 4, me.power / 4, me.steps / 2, me.speed / 2),
            ],
            "units": [self.row(it, me) for it in others],
            "actions": rows,
            "scripted": scores.index(max(scores)),
            "potential": self.lead(0) / 16,
        }

    def row(self, unit: Unit, me: Unit) -> list[float]:
        strength, distance = round(unit.strength / 4, 2), DISTANCE[me.at][unit.at] / 4
        is_in_town = unit.at in self.towns
        return [unit.side != me.side, unit in self.undecided, strength, distance, is_in_town]


def main() -> None:
    """Answers hello, reset and step, with a message on each line."""
    games: dict[int, HexWar] = {}
    for line in sys.stdin:
        request = json.loads(line)
        states = []
        for asked in request["params"].get("games", []):
            game = games.setdefault(asked["id"], HexWar())
            state = game.reset(asked["seed"]) if "seed" in asked else game.step(asked["action"])
            states.append({"id": asked["id"], **state})
        hello = {"name": HexWar.name, "protocol": 1, "features": HexWar.features}
        result = hello if request["method"] == "hello" else {"states": states}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)


if __name__ == "__main__":
    main()
