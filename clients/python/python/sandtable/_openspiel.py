"""An OpenSpiel game as an outside game."""

import random
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from ._rows import code, code_names
from ._types import SEATS, State

#: Beyond so many legal actions, looking at the enemy's replies would cost more than all the rest.
MOST_REPLIES = 16

#: Where a player can be read, a model must go on mixing its actions, and so is exported as it is.
#: Self-play circles the equilibrium unless the learning rate falls far faster than the entropy.
HIDDEN = {
    "temperature": 1,
    "self_play": 1,
    "entropy": 0.2,
    "entropy_half_life": 2_000_000,
    "learning_rate": 0.001,
    "learning_rate_half_life": 30_000,
    "lambda": 1,
    "epochs": 1,
    "envs": 128,
    "batch": 2048,
    "averaging": 0.5,
}
OPEN = {"self_play": 0.8, "pool_share": 1, "envs": 32, "context_width": 192, "entropy": 0.04}


@cache
def load(name: str) -> Any:
    import pyspiel  # type: ignore[import-not-found]

    game = pyspiel.load_game_as_turn_based(name)
    if game.num_players() != 2:
        raise ValueError(f"{name} has {game.num_players()} players, and a game needs two")
    return game


class OpenSpielGame:
    """Player 0 is blue. The global row is what the player to move observes, in a part for each seat."""

    def __init__(self, name: str) -> None:
        self._game = game = load(name)
        kind = game.get_type()
        self._is_open = kind.information == type(kind.information).PERFECT_INFORMATION
        self._has_recall = kind.provides_information_state_tensor and not (
            self._is_open and kind.provides_observation_tensor
        )
        if not (self._has_recall or kind.provides_observation_tensor):
            raise ValueError(f"{name} gives no tensor of what a player observes")
        recall, sight = game.information_state_tensor_size, game.observation_tensor_size
        self._blank = [0] * (recall() if self._has_recall else sight())
        self._actions = game.num_distinct_actions()
        self._spread = game.max_utility() - game.min_utility()
        self.name = name[:64]
        self.settings = OPEN if self._is_open else HIDDEN
        self.features = {
            "global": [f"{seat} {nth}" for seat in SEATS for nth in range(len(self._blank))],
            "action": code_names(self._actions) + ["payoff", "worst_reply"] * self._is_open,
        }

    def reset(self, seed: int) -> State:
        self._dice = random.Random(seed)
        self._state = self._game.new_initial_state()
        return self._settle()

    def step(self, action: int) -> State:
        self._state.apply_action(self._state.legal_actions()[action])
        return self._settle()

    def describe(self, state: Any) -> State:
        """A state of OpenSpiel's as a model reads it. The rows follow ``state.legal_actions()``."""
        player = state.current_player()
        seen = state.information_state_tensor() if self._has_recall else state.observation_tensor()
        legal = state.legal_actions()
        rows: list[list[Any]] = [code(action, self._actions) for action in legal]
        if self._is_open:
            looks = len(legal) <= MOST_REPLIES
            ahead = (self._ahead(state.child(action), player, looks) for action in legal)
            rows = [row + more for row, more in zip(rows, ahead, strict=True)]
        both = self._blank + seen if player else seen + self._blank
        return {"seat": SEATS[player], "global": both, "actions": rows}

    def _ahead(self, after: Any, player: int, looks: bool) -> list[float]:
        """The payoff if an action ends the game, and the worst that the enemy can then end it with."""
        if after.is_terminal():
            return [self._payoff(after, player), 0]
        worst = 0.0
        if looks and after.current_player() == 1 - player:
            for reply in map(after.child, after.legal_actions()[:MOST_REPLIES]):
                if reply.is_terminal():
                    worst = min(worst, self._payoff(reply, player))
        return [0, worst]

    def _payoff(self, state: Any, player: int) -> float:
        returns = state.returns()
        return float((returns[player] - returns[1 - player]) / self._spread)

    def _settle(self) -> State:
        state = self._state
        while state.is_chance_node():
            outcomes, chances = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(self._dice.choices(outcomes, chances)[0])
        return {"payoff": self._payoff(state, 0)} if state.is_terminal() else self.describe(state)


def from_openspiel(name: str) -> Callable[[], OpenSpielGame]:
    """The ``env`` of a game for two, by OpenSpiel's name for it, such as ``"hex(board_size=5)"``."""
    name = str(name)  # A loaded game gives its own.
    OpenSpielGame(name)
    return partial(OpenSpielGame, name)
