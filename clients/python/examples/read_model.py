"""Runs a model's file with only safetensors and NumPy, and checks that against sandtable.

pip install safetensors
python read_model.py run/model.safetensors
"""

import json
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Floats = NDArray[np.float32]


class Network:
    def __init__(self, path: str) -> None:
        with safe_open(path, "numpy") as file:
            self.card = json.loads(file.metadata()["sandtable"])
            self.weights: dict[str, Floats] = {key: file.get_tensor(key) for key in file.keys()}  # noqa: SIM118

    def layer(self, name: str, rows: Floats) -> Floats:
        return rows @ self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"]

    def probabilities(self, row: Floats, units: Floats, slots: Floats) -> Floats:
        """One for each of the open `slots`. Columns are in the order of `card["names"]`."""
        units = self.layer("unit", units).clip(min=0)
        slots = self.layer("slot", slots).clip(min=0)
        joined = np.concatenate([row, units.sum(axis=0) / 4, slots.sum(axis=0) / 8])
        context = self.layer("context", self.layer("join", joined).clip(min=0)).clip(min=0)
        logits = slots @ self.layer("query", context)
        odds: Floats = np.exp(logits - logits.max())
        return odds / odds.sum()


def main(path: str) -> None:
    import sandtable  # Only for decisions to try it on, and for the answers.

    network, model = Network(path), sandtable.load_model(path)
    game, known = network.card["game"], network.card["names"]
    names = sandtable.features(game)

    def columns(observation: dict[str, Any], key: str, card_key: str) -> Any:
        return observation[key][..., [names[key].index(name) for name in known[card_key]]]

    env, gap, decisions = sandtable.gym_env(game), 0.0, 1000
    seen, _ = env.reset(seed=0)
    for _ in range(decisions):
        is_unit, is_open = seen["unit_mask"] == 1, seen["action_mask"] == 1
        own = network.probabilities(
            columns(seen, "global", "global"),
            columns(seen, "units", "unit")[is_unit],
            columns(seen, "slots", "slot")[is_open],
        )
        gap = max(gap, np.abs(own - model.probabilities(seen)[is_open]).max())
        seen, _, is_over, _, _ = env.step(model(seen))
        if is_over:
            seen, _ = env.reset()
    print(f"the largest gap in {decisions} decisions is {gap:.1e}")


if __name__ == "__main__":
    main(sys.argv[1])
