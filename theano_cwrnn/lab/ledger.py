"""A folder of finished trials, so that none is redone or lost."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from theano_cwrnn.backend.devices import CPU
from theano_cwrnn.files import json_lines, remove_partial_files, write_atomically
from theano_cwrnn.lab.executors.local import Workers, on_local_cores
from theano_cwrnn.lab.trials.records import Record, read_record
from theano_cwrnn.lab.trials.trial import Outcome, Trial


@dataclass(frozen=True)
class Ledger:
    """``trials/NAME.json`` is a trial's record, and ``trials/NAME.txt`` its test predictions."""

    folder: Path
    workers: Workers = on_local_cores
    device: str = CPU  # whose runs it makes and finds
    committed: Mapping[str, Record] = field(default_factory=dict)  # finished before, by name

    def name(self, trial: Trial) -> str:
        """The trial's name on this device."""
        return self._placed(trial).name

    def predictions(self, trial: Trial) -> Path:
        """Relative to the folder."""
        return Path("trials", f"{self.name(trial)}.txt")

    def record(self, trial: Trial) -> Record:
        """The record of a trial that has run."""
        name = self.name(trial)
        return self.committed.get(name) or replace(
            read_record(self._record_path(trial)), trial=name
        )

    def unfinished(self, trials: Sequence[Trial]) -> list[Trial]:
        """Those that must run. A crash may have been the machine's fault, so it is tried again."""
        distinct = {trial.name: trial for trial in map(self._placed, trials)}.values()
        return [trial for trial in distinct if not self._is_settled(trial)]

    def finished(self, trials: Sequence[Trial]) -> list[Record]:
        """The records of those that need not run."""
        return [self.record(trial) for trial in trials if self._is_settled(trial)]

    def run(self, trials: Sequence[Trial], announce: Callable[[Record], None]) -> None:
        """Run the unfinished trials, and keep each outcome as it comes."""
        (self.folder / "trials").mkdir(parents=True, exist_ok=True)  # fail before training
        for folder in (self.folder, self.folder / "trials"):
            remove_partial_files(folder)
        with closing(self.workers(self.unfinished(trials))) as outcomes:
            for trial, outcome in outcomes:
                self._keep(trial, outcome)
                announce(outcome.record)

    def adopt(self, trials: Sequence[Trial], folders: Iterable[Path]) -> None:
        """Copy in those of the trials that have finished in other folders."""
        others = [Ledger(folder, device=self.device) for folder in folders]
        for trial in self.unfinished(trials):
            if other := next((other for other in others if other._is_settled(trial)), None):
                path = other.folder / other.predictions(trial)
                text = path.read_text(encoding="utf-8") if path.exists() else ""
                self._keep(trial, Outcome(other.record(trial), text))

    def _is_settled(self, trial: Trial) -> bool:
        if self.name(trial) in self.committed:
            return True
        if not self._record_path(trial).exists():
            return False
        record = self.record(trial)
        whole = record.test_f1 is None or (self.folder / self.predictions(trial)).exists()
        return whole and record.status != "crashed"

    def _keep(self, trial: Trial, outcome: Outcome) -> None:
        if outcome.predictions:
            write_atomically(self.folder / self.predictions(trial), outcome.predictions)
        write_atomically(self._record_path(trial), json_lines([outcome.record.to_dict()]))

    def _record_path(self, trial: Trial) -> Path:
        return self.folder / "trials" / f"{self.name(trial)}.json"

    def _placed(self, trial: Trial) -> Trial:
        return trial if trial.device == self.device else replace(trial, device=self.device)
