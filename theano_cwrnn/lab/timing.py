"""How long an epoch of each model takes. A trial's own seconds depend on what else was running."""

import json
from dataclasses import asdict, dataclass

from theano_cwrnn.files import blaming, write_json
from theano_cwrnn.lab.results import RESTORE, Results


@dataclass(frozen=True)
class EpochTimes:
    """By model. A part of the study keeps them in ``PART.json``."""

    conditions: str
    parameters: dict[str, int]
    seconds: dict[str, list[float]]

    def write(self, results: Results, part: str) -> None:
        write_json(results.folder / f"{part}.json", asdict(self))

    @classmethod
    def read(cls, results: Results, part: str = "slides-speed") -> "EpochTimes | None":
        """None, if they have not been measured."""
        path = results.folder / f"{part}.json"
        with blaming(path, RESTORE):
            return cls(**json.loads(path.read_bytes())) if path.exists() else None
