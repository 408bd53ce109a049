"""Where a study's trials run."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from theano_cwrnn.backend.devices import CPU, device_named
from theano_cwrnn.errors import UserError
from theano_cwrnn.extras import require
from theano_cwrnn.lab.executors.local import Workers, on_local_cores


@dataclass(frozen=True)
class Placement:
    """By default, on all of this machine's cores. A device that is absent is refused at once."""

    jobs: int | None = None
    scheduler: str | None = None
    device: str = CPU

    def __post_init__(self) -> None:
        object.__setattr__(self, "device", device_named(self.device))
        if self.scheduler:
            if self.jobs or self.device != CPU:
                raise UserError(
                    "A cluster runs one trial on each worker's core. "
                    f"Give --scheduler or {'--jobs' if self.jobs else '--device'}, not both."
                )
            require("distributed", "cluster", "--scheduler")
        elif self.device != CPU:
            from theano_cwrnn.backend.device import hardware  # imports JAX

            hardware.find(self.device)

    def workers(self, say: Callable[[str], None]) -> Workers:
        if self.scheduler:
            from theano_cwrnn.lab.executors.cluster import on_cluster  # imports Dask

            return partial(on_cluster, address=self.scheduler, say=say)
        if self.device != CPU:
            from theano_cwrnn.lab.executors.device import on_device

            return partial(on_device, jobs=self.jobs)
        return partial(on_local_cores, jobs=self.jobs)
