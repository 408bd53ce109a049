"""Planning rows of trials on one corpus, and running them into one folder."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from theano_cwrnn.backend.devices import CPU, library_on
from theano_cwrnn.corpus import Corpus
from theano_cwrnn.errors import UserError
from theano_cwrnn.files import blaming
from theano_cwrnn.lab.executors.placement import Placement
from theano_cwrnn.lab.keys import Key
from theano_cwrnn.lab.ledger import Ledger
from theano_cwrnn.lab.search import draw, fresh_seeds
from theano_cwrnn.lab.summary import TABLE_FILE
from theano_cwrnn.lab.trials.records import AnyRuns, Record, best_on_validation
from theano_cwrnn.lab.trials.trial import Trial
from theano_cwrnn.settings import Settings
from theano_cwrnn.versions import BACKEND

RUNS = Path("runs")
Plan = Mapping[str, Sequence[Trial]]  # by the row's name
GroupedPlan = Mapping[Key, Sequence[Trial]]
AnyPlan = Mapping[Any, Sequence[Trial]]
Row = TypeVar("Row", bound=str | Key)
SomeRuns = TypeVar("SomeRuns", bound=AnyRuns)


@dataclass(frozen=True)
class Experiment:
    """``say`` is told of progress, and ``keep`` of the records so far whenever a run ends."""

    corpus: Corpus
    ledger: Ledger
    say: Callable[[str], None]
    shares_runs: bool = False
    name: str = ""
    jobs: int | None = None
    keep: Callable[[Sequence[Record]], None] | None = None

    @classmethod
    def open(
        cls,
        name: str,
        corpus: Corpus,
        out: Path | None,
        placement: Placement,
        say: Callable[[str], None],
        **settings: object,
    ) -> "Experiment":
        """Without ``out``, the folder is named by the settings and reuses its neighbours' runs."""
        named = {"fold": corpus.fold, **settings}
        words = [f"{key}{value}" for key, value in named.items() if value is not None]
        where = BACKEND if placement.device == CPU else placement.device
        folder = out or RUNS / "-".join([name, corpus.name, *words, where])
        name = f"{name} on {corpus.title}"
        _refuse_another_table(folder / TABLE_FILE, name)
        ledger = Ledger(folder, placement.workers(say), placement.device)
        return cls(corpus, ledger, say, out is None, name, placement.jobs)

    @property
    def folder(self) -> Path:
        return self.ledger.folder

    def reusing(self, records: Iterable[Record]) -> "Experiment":
        """The same, but the trials of these committed records are not trained again."""
        committed = {record.trial: record for record in records}
        return replace(self, ledger=replace(self.ledger, committed=committed))

    def search(self, bases: Iterable[Settings], trials: int) -> Plan:
        """Random draws for each model."""
        return {b.model: [Trial(self.corpus, draw(b, i)) for i in range(trials)] for b in bases}

    def repeat(self, settings: Mapping[Row, Settings], seeds: int) -> Mapping[Row, Sequence[Trial]]:
        """Fresh seeds for each row."""
        return {
            name: [Trial(self.corpus, seeded) for seeded in fresh_seeds(row, seeds)]
            for name, row in settings.items()
        }

    def choose(self, bases: Iterable[Settings], trials: int) -> dict[str, Settings]:
        """Run a search, and give each model's best settings on validation."""
        searched = refuse_crashes(self.run(self.search(bases, trials)))
        return {model: best_on_validation(runs).settings for model, runs in searched.items()}

    def run(self, plan: Mapping[Row, Sequence[Trial]]) -> dict[Row, Sequence[Record]]:
        """Train what has not been trained, and give all the records."""
        trials = [trial for row in plan.values() for trial in row]
        if self.shares_runs:
            self.ledger.adopt(trials, (path.parent for path in sorted(RUNS.glob("*/trials"))))
        waiting, finished = len(self.ledger.unfinished(trials)), count(1)
        if reused := len({trial.name for trial in trials}) - waiting:
            where = f"{self.folder}{' or in the results' if self.ledger.committed else ''}"
            self.say(f"Reusing {_runs(reused)} already finished in {where}.")
        if waiting:
            library = library_on(self.ledger.device)
            self.say(
                f"Training {_runs(waiting)} with {library}, into {self.folder}. Each model "
                "compiles on first use. If this stops, the same command goes on."
            )

            def announce(record: Record) -> None:
                if self.keep:
                    self.keep(self.ledger.finished(trials))
                self.say(f"[{next(finished)}/{waiting}] {_summary(record)}")

            self.ledger.run(trials, announce)
        return self.records(plan)

    def records(self, plan: Mapping[Row, Sequence[Trial]]) -> dict[Row, Sequence[Record]]:
        """Those of a plan that has run."""
        return {name: [self.ledger.record(trial) for trial in row] for name, row in plan.items()}


def refuse_crashes(runs: SomeRuns) -> SomeRuns:
    """A crash says nothing about a setting, so nothing may be concluded until it is redone."""
    if crashed := sum(run.status == "crashed" for records in runs.values() for run in records):
        raise UserError(f"{_runs(crashed)} crashed. The same command tries only those again.")
    return runs


def _refuse_another_table(path: Path, name: str) -> None:
    if path.exists():
        with blaming(path, "Delete it, or choose another folder."):
            owner = json.loads(path.read_bytes())["experiment"]
        if owner != name:
            raise UserError(f"{path.parent} holds the results of {owner}. Choose another folder.")


def _runs(number: int) -> str:
    return f"{number} run{'' if number == 1 else 's'}"


def _summary(record: Record) -> str:
    run = f"{record.settings.model}, seed {record.settings.seed}"
    if not record.finished:
        return f"{run}: {record.status}. {record.problem}"
    epochs = f"epoch {record.best_epoch} of {len(record.valid_curve)}"
    scores = f"F1 {record.valid_f1:.2f}"
    if record.valid_intent_accuracy is not None:
        scores += f", intent accuracy {record.valid_intent_accuracy:.2f}"
    seen = " (trained on)" * record.settings.refit
    return f"{run}: validation{seen} {scores} at {epochs}, {record.seconds:.0f} s"
