"""A plain PPO in PyTorch, in self-play on a VecEnv, with sandtable's network."""

from collections.abc import Iterator, Mapping

import torch
from torch import Tensor, nn

import sandtable

GAMES = 256


class Network(nn.Module):
    """It works only on the rows of units that are there and of slots that are open."""

    def __init__(self, settings: Mapping[str, float]) -> None:
        super().__init__()
        inputs = {key: len(names) for key, names in sandtable.features("tactical").items()}
        unit, slot, context = (int(settings[f"{key}_width"]) for key in ("unit", "slot", "context"))
        self.unit = nn.Linear(inputs["units"], unit)
        self.slot = nn.Linear(inputs["slots"], slot)
        self.join = nn.Linear(inputs["global"] + unit + slot, context)
        self.context = nn.Linear(context, context)
        self.query = nn.Linear(context, slot)
        self.value = nn.Linear(context, 1)

    def forward(self, seen: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        """The log of each slot's probability, and the value."""
        present = seen["unit_mask"].nonzero(as_tuple=True)
        offered = seen["action_mask"].nonzero(as_tuple=True)
        units = self.unit(seen["units"][present]).relu()
        slots = self.slot(seen["slots"][offered]).relu()

        def pooled(rows: Tensor, owners: Tensor) -> Tensor:
            return rows.new_zeros(len(seen["global"]), rows.shape[1]).index_add(0, owners, rows)

        sums = [pooled(units, present[0]) / 4, pooled(slots, offered[0]) / 8]
        context = self.context(self.join(torch.cat([seen["global"], *sums], 1)).relu()).relu()
        scores = (slots * self.query(context).index_select(0, offered[0])).sum(1)
        logits = torch.full(seen["action_mask"].shape, -1e9).index_put(offered, scores)
        return logits.log_softmax(1), self.value(context)[:, 0]


def updates(scenario: str, settings: Mapping[str, float]) -> Iterator[int]:
    """Trains for ever, and gives the number of decisions in each update."""
    network = Network(settings)
    adam = torch.optim.Adam(network.parameters(), settings["learning_rate"], fused=True)
    envs = sandtable.VecEnv(GAMES, scenario=scenario)
    observation = envs.reset(seed=0)
    while True:
        steps = []
        with torch.no_grad():
            for _ in range(int(settings["batch"]) // GAMES):
                seen = {key: torch.from_numpy(array) for key, array in observation.items()}
                logs, value = network(seen)
                action = logs.exp().multinomial(1)
                observation, reward, done, _ = envs.step(action[:, 0].numpy())
                step = {"action": action, "log": logs.gather(1, action)[:, 0], "value": value}
                ending = {"blues_reward": torch.tensor(reward[:, 0]), "done": torch.tensor(done)}
                steps.append(seen | step | ending)
            last = {key: torch.from_numpy(array) for key, array in observation.items()}
            add_advantages(steps, network(last)[1] * (1 - 2 * last["seat"]), settings["lambda"])

        batch = {key: torch.cat([step[key] for step in steps]) for key in steps[0]}
        for _ in range(int(settings["epochs"])):
            for part in torch.randperm(len(batch["action"])).chunk(int(settings["minibatches"])):
                adam.zero_grad()
                loss(network, {key: rows[part] for key, rows in batch.items()}, settings).backward()
                nn.utils.clip_grad_norm_(network.parameters(), settings["max_gradient_norm"])
                adam.step()
        yield len(batch["action"])


def add_advantages(steps: list[dict[str, Tensor]], next_value: Tensor, fade: float) -> None:
    """GAE, worked out for blue and then turned to the seat that chose."""
    advantage = torch.zeros(GAMES)
    for step in reversed(steps):
        sign, goes_on = 1 - 2 * step["seat"], ~step["done"]
        value = sign * step["value"]
        advantage = step["blues_reward"] + goes_on * (next_value + fade * advantage) - value
        step["advantage"], next_value = sign * advantage, value


def loss(network: Network, batch: dict[str, Tensor], settings: Mapping[str, float]) -> Tensor:
    logs, value = network(batch)
    ratio = (logs.gather(1, batch["action"])[:, 0] - batch["log"]).exp()
    advantage = (batch["advantage"] - batch["advantage"].mean()) / (batch["advantage"].std() + 1e-8)
    clipped = ratio.clamp(1 - settings["clip"], 1 + settings["clip"])
    surrogate = torch.min(ratio * advantage, clipped * advantage).mean()
    entropy = -(logs.exp() * logs).sum(1).mean()
    error = (value - batch["value"] - batch["advantage"]).square().mean() / 2
    total: Tensor = -surrogate - settings["entropy"] * entropy + settings["value_weight"] * error
    return total
