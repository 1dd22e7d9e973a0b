"""Trains on two of OpenSpiel's games, and has its own code judge the models.

pip install open_spiel
python openspiel.py [MINUTES]
"""

import statistics
import sys
import tempfile
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python import policy
from open_spiel.python.algorithms import exploitability, mcts

import sandtable

GAMES = 400


def trained(name: str, minutes: float) -> tuple[Any, Any]:
    """What describes a state of the game, and a model for it."""
    env = sandtable.from_openspiel(name)
    with tempfile.TemporaryDirectory() as out:
        run = sandtable.train(env=env, minutes=minutes, out=out)
        print(
            f"{name}: {run['decisions']} decisions, {run['decisions'] / run['seconds']:.0f} a second"
        )
        return env().describe, sandtable.load_model(run["model"])


def kuhn_poker() -> None:
    describe, model = trained("kuhn_poker", 1)
    game = pyspiel.load_game("kuhn_poker")
    table = policy.TabularPolicy(game)
    for row, state in zip(table.action_probability_array, table.states, strict=True):
        row[:] = model.act(describe(state))["probabilities"]
    print(f"  exploitability {exploitability.exploitability(game, table):.4f}")


def against_mcts(describe: Any, model: Any, games: int = GAMES) -> None:
    game, dice = pyspiel.load_game("connect_four"), np.random.RandomState(0)
    bot = mcts.MCTSBot(game, 2, 50, mcts.RandomRolloutEvaluator(1, dice), random_state=dice)
    scores = []
    for number in range(games):
        state, seat = game.new_initial_state(), number % 2
        while not state.is_terminal():
            is_ours = state.current_player() == seat
            state.apply_action(
                state.legal_actions()[model(describe(state))] if is_ours else bot.step(state)
            )
        scores.append(50 + 50 * state.returns()[seat])
    mean, margin = statistics.mean(scores), 1.96 * statistics.stdev(scores) / games**0.5
    print(f"  {mean:.1f}% ({mean - margin:.1f} to {mean + margin:.1f}) against MCTS, {games} games")


if __name__ == "__main__":
    kuhn_poker()
    against_mcts(*trained("connect_four", float(sys.argv[1]) if len(sys.argv) > 1 else 10))
