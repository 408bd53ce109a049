"""Where a study's trials run."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from theano_cwrnn.errors import UserError
from theano_cwrnn.extras import require
from theano_cwrnn.study.workers import Workers, on_local_cores


@dataclass(frozen=True)
class Placement:
    """By default, on all of this machine's cores."""

    jobs: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.scheduler:
            if self.jobs:
                raise UserError("A cluster runs a trial on each worker. Leave out --jobs.")
            require("distributed", "cluster", "--scheduler")

    def workers(self, say: Callable[[str], None]) -> Workers:
        if self.scheduler:
            from theano_cwrnn.study.cluster import on_cluster  # imports Dask

            return partial(on_cluster, address=self.scheduler, say=say)
        return partial(on_local_cores, jobs=self.jobs)
