"""A folder of finished trials, so that none is redone or lost."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from theano_cwrnn.files import json_lines, write_atomically
from theano_cwrnn.study.records import Record, read_records
from theano_cwrnn.study.trials import Outcome, Trial
from theano_cwrnn.study.workers import Workers, on_local_cores


@dataclass(frozen=True)
class Ledger:
    """``trials/NAME.json`` is a trial's record, and ``trials/NAME.txt`` its test predictions."""

    folder: Path
    workers: Workers = on_local_cores

    def predictions(self, trial: Trial) -> Path:
        """Relative to the folder."""
        return Path("trials", f"{trial.name}.txt")

    def find(self, trial: Trial) -> Record | None:
        """A trial's record, if it has run."""
        path = self._record_path(trial)
        return next(iter(read_records(path)), None) if path.exists() else None

    def unfinished(self, trials: Sequence[Trial]) -> list[Trial]:
        """Those that must run. A crash may have been the machine's fault, so it is tried again."""
        distinct = {trial.name: trial for trial in trials}.values()
        return [trial for trial in distinct if not self._is_settled(trial)]

    def run(
        self, trials: Sequence[Trial], announce: Callable[[Record], None] = lambda _: None
    ) -> list[Record]:
        """The trials' records, in order, after running those that need it."""
        (self.folder / "trials").mkdir(parents=True, exist_ok=True)  # fail before training
        for trial, outcome in self.workers(self.unfinished(trials)):
            self._keep(trial, outcome)
            announce(outcome.record)
        return [read_records(self._record_path(trial))[0] for trial in trials]

    def _is_settled(self, trial: Trial) -> bool:
        record = self.find(trial)
        if record is None or record.status == "crashed":
            return False
        return record.test_f1 is None or (self.folder / self.predictions(trial)).exists()

    def _keep(self, trial: Trial, outcome: Outcome) -> None:
        if outcome.predictions:
            write_atomically(self.folder / self.predictions(trial), outcome.predictions)
        write_atomically(self._record_path(trial), json_lines([outcome.record.to_dict()]))

    def _record_path(self, trial: Trial) -> Path:
        return self.folder / "trials" / f"{trial.name}.json"
