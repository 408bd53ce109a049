"""What the search and every experiment share: a folder, progress, and ``table.json``."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from theano_cwrnn.cli.display import say, show, working
from theano_cwrnn.corpus import Corpus
from theano_cwrnn.errors import UserError
from theano_cwrnn.files import write_json
from theano_cwrnn.settings import Settings
from theano_cwrnn.study import published
from theano_cwrnn.study.ledger import Ledger
from theano_cwrnn.study.records import FORMAT_VERSION, Record, scores_on_test
from theano_cwrnn.study.space import draw, fresh_seeds
from theano_cwrnn.study.table import Table, mean, sd
from theano_cwrnn.study.trials import Trial
from theano_cwrnn.study.workers import on_local_cores
from theano_cwrnn.versions import BACKEND, LIBRARY, versions

RUNS = Path("runs")
Plan = Mapping[str, Sequence[Trial]]  # by the row's name


@dataclass(frozen=True)
class Experiment:
    """Runs trials into one folder."""

    corpus: Corpus
    ledger: Ledger
    shares_runs: bool

    @classmethod
    def open(
        cls, name: str, corpus: Corpus, out: Path | None, jobs: int | None, **settings: object
    ) -> "Experiment":
        """Without ``out``, the folder is named by the settings and reuses its neighbours' runs."""
        named = {"fold": corpus.fold, **settings}
        words = [f"{key}{value}" for key, value in named.items() if value is not None]
        folder = out or RUNS / "-".join([name, corpus.name, *words, BACKEND])
        return cls(corpus, Ledger(folder, partial(on_local_cores, jobs=jobs)), out is None)

    @property
    def folder(self) -> Path:
        return self.ledger.folder

    def search(self, bases: Iterable[Settings], trials: int) -> Plan:
        """Random draws for each model."""
        return {b.model: [Trial(self.corpus, draw(b, i)) for i in range(trials)] for b in bases}

    def repeat(self, settings: Mapping[str, Settings], seeds: int) -> Plan:
        """Fresh seeds for each row."""
        return {
            name: [Trial(self.corpus, seeded) for seeded in fresh_seeds(row, seeds)]
            for name, row in settings.items()
        }

    def run(self, plan: Plan) -> dict[str, list[Record]]:
        """Train what has not been trained, showing each run as it ends."""
        trials = [trial for row in plan.values() for trial in row]
        if self.shares_runs:
            self.ledger.adopt(trials, (path.parent for path in sorted(RUNS.glob("*/trials"))))
        waiting = len(self.ledger.unfinished(trials))
        if reused := len({trial.name for trial in trials}) - waiting:
            say(f"Reusing {_runs(reused)} already finished in {self.folder}.")
        finished = count(1)

        def announce(record: Record) -> None:
            say(f"[{next(finished)}/{waiting}] {_summary(record)}")

        if waiting:
            with working(
                f"Training {_runs(waiting)} with {LIBRARY}, into {self.folder}. Each model "
                "compiles on first use. If this stops, the same command goes on."
            ):
                self.ledger.run(trials, announce)
        return self._records(plan)

    def conclude(self, plan: Plan, table: Table, **extra: Any) -> None:
        """Print the table and write ``table.json``. A crash then fails the command."""
        runs = self._records(plan)
        summary = {
            "format_version": FORMAT_VERSION,
            "title": table.title,
            "data": self.corpus.title,
            "synthetic": self.corpus.synthetic,
            "library": LIBRARY,
            "versions": versions(),
            "notes": list(table.notes),
            "rows": [self._row(name, plan[name], records) for name, records in runs.items()],
        }
        write_json(self.folder / "table.json", summary | extra)
        show(table)
        say(f"Wrote {self.folder / 'table.json'}.")
        if crashed := sum(r.status == "crashed" for records in runs.values() for r in records):
            raise UserError(f"{_runs(crashed)} crashed. The same command tries only those again.")

    def _records(self, plan: Plan) -> dict[str, list[Record]]:
        return {name: [self.ledger.record(trial) for trial in row] for name, row in plan.items()}

    def _row(self, name: str, trials: Sequence[Trial], records: Sequence[Record]) -> dict[str, Any]:
        model, scores = trials[0].settings.model, scores_on_test(records)
        return {
            "model": model,
            "name": name,
            "published": published.SCORES.get(model) if self.corpus.name == "atis" else None,
            "mean": mean(scores),
            "sd": sd(scores),
            "runs": [self._run(*pair) for pair in zip(trials, records, strict=True)],
        }

    def _run(self, trial: Trial, record: Record) -> dict[str, Any]:
        scored = record.test_f1 is not None
        return {
            "seed": trial.settings.seed,
            "status": record.status,
            "f1": record.test_f1,
            "valid_f1": record.valid_f1,
            "predictions": self.ledger.predictions(trial).as_posix() if scored else None,
            "parameters": record.parameters,
            "seconds": record.seconds,
            "settings": trial.settings.to_dict(),
        }


def _runs(number: int) -> str:
    return f"{number} run{'' if number == 1 else 's'}"


def _summary(record: Record) -> str:
    run = f"{record.settings.model}, seed {record.settings.seed}"
    if not record.finished:
        return f"{run}: {record.status}. {record.problem}"
    epochs = f"epoch {record.best_epoch} of {len(record.valid_curve)}"
    return f"{run}: validation F1 {record.valid_f1:.2f} at {epochs}, {record.seconds:.0f} s"
