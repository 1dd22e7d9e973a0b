"""Replays as arrays, for learning offline."""

import warnings
from typing import Any

import numpy as np

from . import _native
from ._types import FilePath


def dataset(folder: FilePath) -> dict[str, Any]:
    """Every decision of the replays in ``folder``, as an environment would have put it.

    ``observations`` is a batch like a `VecEnv`'s. ``actions``, the seat's ``payoffs``, the number of
    the replay in ``games`` and the name in ``agents`` have one value for each decision.
    """
    observations, labels, passed_over = _native.dataset(folder)
    if passed_over:
        warnings.warn(f"{passed_over} orders are like no action, and were left out", stacklevel=2)
    kinds = {"actions": np.int64, "payoffs": np.float32, "games": np.int64, "agents": np.str_}
    columns = {
        key: np.array([label[nth] for label in labels], kind)
        for nth, (key, kind) in enumerate(kinds.items())
    }
    return {"observations": observations, **columns}
