"""Three wargames for reinforcement learning, with opponents to measure an agent against.

>>> import sandtable
>>> def first_open(observation):
...     return observation["action_mask"].argmax()
>>> sandtable.match(first_open, "scripted", games=10)["games"]
10
"""

from ._aec import AECEnv, env
from ._commands import balance, match, play, serve, tournament, train
from ._dataset import dataset
from ._grid import GridEnv, grid_agent
from ._gym import GymEnv, gym_env
from ._gym_vector import GymVectorEnv
from ._manner import flatten
from ._model import Model, OutsideModel, load_model
from ._native import VERSION, MaskedActionError
from ._openspiel import from_openspiel
from ._parallel import ParallelEnv, parallel_env
from ._pettingzoo import from_pettingzoo
from ._spaces import features
from ._types import Observation
from ._vector import VecEnv

__version__ = VERSION
__all__ = [
    "AECEnv",
    "GridEnv",
    "GymEnv",
    "GymVectorEnv",
    "MaskedActionError",
    "Model",
    "Observation",
    "OutsideModel",
    "ParallelEnv",
    "VecEnv",
    "balance",
    "dataset",
    "env",
    "features",
    "flatten",
    "from_openspiel",
    "from_pettingzoo",
    "grid_agent",
    "gym_env",
    "load_model",
    "match",
    "parallel_env",
    "play",
    "serve",
    "tournament",
    "train",
]
