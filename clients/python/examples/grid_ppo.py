"""PPO with a small convolutional network on GridEnv, against `random`. Its policy then plays a match.

pip install torch
python grid_ppo.py [UPDATES]
"""

import sys

import numpy as np
import torch
from torch import Tensor, nn

import sandtable

SCENARIO = "generated:small"
GAMES, TURNS, EPOCHS, MINIBATCH, WIDTH = 64, 16, 2, 256, 24
LAMBDA, CLIP, ENTROPY = 0.8, 0.2, 0.003
NAMES = sandtable.GridEnv.features

Batch = dict[str, Tensor]


class Network(nn.Module):
    """Scores an action by the hex at which it is aimed, in the light of its unit."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            nn.Conv2d(len(NAMES["planes"]), WIDTH, 3, padding=1),
            nn.ReLU(),
            nn.Conv2d(WIDTH, WIDTH, 3, padding=1),
            nn.ReLU(),
        )
        self.side = nn.Sequential(nn.Linear(WIDTH + len(NAMES["global"]), 64), nn.ReLU())
        self.unit = nn.Sequential(nn.Linear(64 + WIDTH + len(NAMES["units"]), 64), nn.ReLU())
        self.query = nn.Linear(64, WIDTH)
        self.bias = nn.Linear(64, len(NAMES["actions"]))
        self.value = nn.Linear(64, 1)

    def forward(self, seen: Batch) -> tuple[torch.distributions.Categorical, Tensor]:
        planes, numbers, units = (
            seen[key].float().log1p() for key in ("planes", "global", "units")
        )
        hexes = self.trunk(planes).flatten(2)
        side = self.side(torch.cat([hexes.mean(2), numbers / 2], 1))
        targets = seen["targets"].long()
        # Action 0 keeps a unit's order, and is aimed at its own hex.
        own = hexes.gather(2, targets[:, None, :, 0].expand(-1, WIDTH, -1)).transpose(1, 2)
        unit = self.unit(torch.cat([side[:, None].expand(-1, own.shape[1], -1), own, units / 2], 2))
        logits = (self.query(unit) @ hexes).gather(2, targets) + self.bias(unit)
        logits = logits.masked_fill(seen["action_mask"] == 0, -1e9)
        return torch.distributions.Categorical(logits=logits), self.value(side)[:, 0]


def tensors(observation: sandtable.Observation) -> Batch:
    """Without the axis of seats, of which there is one."""
    return {key: torch.from_numpy(array[:, 0]) for key, array in observation.items()}


@torch.no_grad()
def collect(network: Network, env: sandtable.GridEnv, seen: Batch) -> tuple[Batch, Batch]:
    """Some turns of each game, with their advantages, and what is seen after them."""
    turns = []
    for _ in range(TURNS):
        policy, value = network(seen)
        action = policy.sample()
        observation, reward, done, _ = env.step(action.numpy())
        turn = {"action": action, "log_prob": policy.log_prob(action), "value": value}
        turn |= {"reward": torch.from_numpy(reward[:, 0]), "goes_on": torch.from_numpy(~done)}
        turns.append(seen | turn)
        seen = tensors(observation)
    value, advantage = network(seen)[1], torch.zeros(GAMES)
    for turn in reversed(turns):
        error = turn["reward"] + turn["goes_on"] * value - turn["value"]
        advantage = turn["advantage"] = error + turn["goes_on"] * LAMBDA * advantage
        value = turn["value"]
    return {key: torch.cat([turn[key] for turn in turns]) for key in turns[0]}, seen


def loss(network: Network, batch: Batch) -> Tensor:
    """Each unit's action is clipped apart, and all share their side's advantage."""
    policy, value = network(batch)
    ratio = (policy.log_prob(batch["action"]) - batch["log_prob"]).exp()
    advantage = batch["advantage"]
    scaled = ((advantage - advantage.mean()) / (advantage.std() + 1e-6))[:, None]
    gain = torch.min(ratio * scaled, ratio.clamp(1 - CLIP, 1 + CLIP) * scaled)
    gain = (gain + ENTROPY * policy.entropy())[batch["unit_mask"] == 1].mean()
    return 0.5 * (value - batch["value"] - advantage).square().mean() - gain


def score(network: Network) -> str:
    @torch.no_grad()
    def policy(observation: sandtable.Observation) -> np.ndarray:
        return network(tensors(observation))[0].sample().numpy()

    result = sandtable.match(sandtable.grid_agent(policy), "random", scenario=SCENARIO, games=400)
    low, high = result["score_interval"]
    return f"{result['score']:.1%} (95% interval {low:.1%} to {high:.1%})"


def main(updates: int) -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    env = sandtable.GridEnv(GAMES, SCENARIO, opponent="random", reward="shaped")
    network, seen = Network(), tensors(env.reset(seed=0))
    optimizer = torch.optim.Adam(network.parameters(), 2e-3)
    print("untrained:", score(network))
    for _ in range(updates):
        turns, seen = collect(network, env, seen)
        for _ in range(EPOCHS):
            for rows in torch.randperm(GAMES * TURNS).split(MINIBATCH):
                optimizer.zero_grad()
                loss(network, {key: column[rows] for key, column in turns.items()}).backward()
                nn.utils.clip_grad_norm_(network.parameters(), 1.0)
                optimizer.step()
    print("trained:  ", score(network))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
