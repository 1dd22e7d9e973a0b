"""Three wargames for reinforcement learning, with opponents to measure an agent against.

>>> import sandtable
>>> def first_open(observation):
...     return observation["action_mask"].argmax()
>>> sandtable.match(first_open, "scripted", games=10)["games"]
10
"""

from ._aec import AECEnv, env
from ._commands import match, tournament, train
from ._gym import GymEnv, gym_env
from ._model import Model, OutsideModel, load_model
from ._native import VERSION, MaskedActionError
from ._openspiel import from_openspiel
from ._pettingzoo import from_pettingzoo
from ._spaces import features
from ._types import Observation
from ._vector import VecEnv

__version__ = VERSION
__all__ = [
    "AECEnv",
    "GymEnv",
    "MaskedActionError",
    "Model",
    "Observation",
    "OutsideModel",
    "VecEnv",
    "env",
    "features",
    "from_openspiel",
    "from_pettingzoo",
    "gym_env",
    "load_model",
    "match",
    "tournament",
    "train",
]
