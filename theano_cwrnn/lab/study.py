"""What a study is made of: experiments to reproduce, parts to commit, and a chapter."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from theano_cwrnn.corpus import Corpus, load_corpus
from theano_cwrnn.lab.experiment import AnyPlan, Experiment, refuse_crashes
from theano_cwrnn.lab.results import Results
from theano_cwrnn.lab.table import Table
from theano_cwrnn.lab.trials.records import AnyRuns, Record
from theano_cwrnn.versions import commit

if TYPE_CHECKING:
    from theano_cwrnn.lab.report.chapter import Chapter


@dataclass(frozen=True)
class Request:
    """What the user asked of an experiment."""

    experiment: Experiment
    results: Results
    seeds: int
    epochs: int
    trials: int

    def corpora(self, usual: str, *others: str) -> list[Corpus]:
        """These named corpora, or else whatever data was asked for in place of the usual one."""
        corpus = self.experiment.corpus
        return [corpus, *map(load_corpus, others if corpus.name == usual else ())]


@dataclass(frozen=True)
class Conclusion:
    """What an experiment found, for the command to print and to write as ``table.json``."""

    plan: AnyPlan
    table: Table
    extra: Mapping[str, Any] = field(default_factory=dict)  # further fields of table.json
    other_tables: Sequence[Table] = ()  # printed first
    faults: Sequence[str] | None = None  # a check has them, and passes if they are empty
    committed: AnyRuns | None = None  # what the table shows, if nothing was trained


@dataclass(frozen=True)
class Reproduction:
    """An experiment as a command, with its options' defaults.

    ``run`` is given a `Request`. Its docstring is the help, and its further parameters are options.
    """

    run: Callable[..., Conclusion]
    epochs: int
    seeds: int = 3


@dataclass(frozen=True)
class Part:
    """A step of ``make study``: a plan whose records are committed, a measurement, or both."""

    plan: Callable[[Experiment, Results], AnyPlan] | None = None
    # It writes a file of its own, and returns True if that keeps earlier measurements.
    measure: Callable[[Experiment, Results], bool | None] | None = None
    paired: bool = False  # keep each sentence's counts, which a paired test needs
    on_theano: bool = False
    reuses: Sequence[str] = ()  # other parts that have some of its runs

    def run(self, name: str, experiment: Experiment, results: Results, command: str) -> None:
        """Bring this part of the results up to date, training only the runs that it lacks.

        Until it ends, its new runs are in a file of their own, which no report reads.
        """
        unfinished = f"{name}.unfinished"
        committed, so_far = _by_trial(results, *self.reuses, name), _by_trial(results, unfinished)

        def keep(records: Sequence[Record]) -> None:
            so_far.update({run.trial: run for run in records if run.trial not in committed})
            results.write_records(unfinished, {name: list(so_far.values())}, detail=self.paired)

        if self.paired:
            committed = {trial: run for trial, run in committed.items() if run.chunks}
        experiment = replace(experiment.reusing((committed | so_far).values()), keep=keep)
        results = replace(results, consulted=set())
        runs = refuse_crashes(experiment.run(self.plan(experiment, results))) if self.plan else None
        added_to = self.measure(experiment, results) if self.measure else False
        if runs is None:
            earlier = results.commits(name) if added_to else []
            results.note_provenance(name, command, [*earlier, commit()])
        else:
            results.write(name, runs, command, detail=self.paired)
        results.remove(unfinished)


def _by_trial(results: Results, *parts: str) -> dict[str, Record]:
    rows = (row for part in parts for row in results.read_any(part).values())
    return {run.trial: run for row in rows for run in row}


@dataclass(frozen=True)
class Study:
    """A package. Each module is imported when needed, so that help waits for no Matplotlib."""

    package: str

    @property
    def experiments(self) -> Mapping[str, Reproduction]:
        return dict(self._module("experiments").EXPERIMENTS)

    @property
    def parts(self) -> Mapping[str, Part]:
        """In the order in which they must run."""
        return dict(self._module("parts").PARTS)

    @property
    def chapter(self) -> Callable[[Results], "Chapter"]:
        return self._module("chapter").chapter  # type: ignore[no-any-return]

    def published_score(self, record: Record) -> float | None:
        """The F1 published for such a run. A study with no publication needs no module for it."""
        cites = find_spec(f"{self.package}.published")
        return self._module("published").score(record) if cites else None

    def _module(self, name: str) -> Any:
        return import_module(f"{self.package}.{name}")
