"""Trains sb3-contrib's MaskablePPO against `random`, and scores it on maps that it never saw.

pip install sb3-contrib
python maskable_ppo.py [STEPS]
"""

import sys

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import sandtable

SCENARIO = "generated:small"


def score(model: MaskablePPO) -> str:
    def agent(observation: sandtable.Observation) -> int:
        action, _ = model.predict(observation, action_masks=observation["action_mask"])
        return int(action)

    result = sandtable.match(agent, "random", scenario=SCENARIO, games=400)
    low, high = result["score_interval"]
    return f"{result['score']:.1%} (95% interval {low:.1%} to {high:.1%})"


def main() -> None:
    torch.set_num_threads(1)
    envs = make_vec_env(lambda: sandtable.gym_env(scenario=SCENARIO, opponent="random"), n_envs=16)
    model = MaskablePPO("MultiInputPolicy", envs, n_steps=256, batch_size=512, n_epochs=4, seed=0)
    print("untrained:", score(model))
    model.learn(int(sys.argv[1]) if len(sys.argv) > 1 else 300_000)
    print("trained:  ", score(model))


if __name__ == "__main__":
    main()
