"""Trains with sandtable's own trainer, and shows its curves in TensorBoard as it goes.

pip install torch tensorboard
python curves.py [MINUTES]
tensorboard --logdir run
"""

import sys
from typing import Any

from torch.utils.tensorboard import SummaryWriter

import sandtable


def main(minutes: float) -> None:
    with SummaryWriter("run/tensorboard") as writer:

        def log(metrics: dict[str, Any]) -> None:
            scores = {f"score/{name}": it["score"] for name, it in metrics["scores"].items()}
            for name, value in (metrics | scores).items():
                if isinstance(value, float):
                    writer.add_scalar(name, value, metrics["decisions"])

        sandtable.train(minutes=minutes, on_update=log, keep_every=1_000_000, out="run")


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 5)
