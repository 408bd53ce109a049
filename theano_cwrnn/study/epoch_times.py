"""How long an epoch of each model takes. A trial's own seconds depend on what else was running."""

import json
from dataclasses import asdict, dataclass

from theano_cwrnn.files import blaming, write_json
from theano_cwrnn.study.results import RESTORE, Results

FILE = "slides-speed.json"


@dataclass(frozen=True)
class EpochTimes:
    """By model, at settings that are equal in all else."""

    conditions: str
    parameters: dict[str, int]
    seconds: dict[str, list[float]]

    def write(self, results: Results) -> None:
        write_json(results.folder / FILE, asdict(self))

    @classmethod
    def read(cls, results: Results) -> "EpochTimes | None":
        """None, if they have not been measured."""
        path = results.folder / FILE
        with blaming(path, RESTORE):
            return cls(**json.loads(path.read_bytes())) if path.exists() else None
