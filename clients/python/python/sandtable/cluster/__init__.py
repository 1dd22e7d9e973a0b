"""Training, tournaments and sweeps on a ``dask.distributed.Client``.

It needs the package's ``cluster`` extra. Workers need the same wheel, and no shared files:
everything is read and written by the process that calls.
"""

try:
    from distributed import Client
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("sandtable.cluster needs Dask: pip install distributed") from error

from typing_extensions import Unpack

from .._commands import Field, run
from .._options import TournamentOptions, TrainOptions
from .._types import Result
from ._executor import Executor
from ._sweep import sweep

__all__ = ["sweep", "tournament", "train"]


def train(client: Client, **options: Unpack[TrainOptions]) -> Result:
    """`sandtable.train`, with each update's shards spread over the workers' threads.

    It gives the same model, byte for byte, however many workers come and go.
    """
    with Executor(client) as executor:
        return run("train", [], options, executor)


def tournament(client: Client, agents: Field = (), **options: Unpack[TournamentOptions]) -> Result:
    """`sandtable.tournament`, with its games spread over the workers' threads."""
    with Executor(client) as executor:
        return run("tournament", agents, options, executor)
