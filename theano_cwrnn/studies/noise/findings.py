"""The study's tables, its figure and its verdicts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from matplotlib.figure import Figure

from theano_cwrnn.corpus.noise.kinds import KINDS
from theano_cwrnn.lab.keys import by_group
from theano_cwrnn.lab.report import canvas
from theano_cwrnn.lab.report.verdicts import Finding, Topic, is_positive, unjudged
from theano_cwrnn.lab.statistics.significance import corrected, seed_test
from theano_cwrnn.lab.table import Table, mean_and_sd, number
from theano_cwrnn.lab.trials.records import GroupedRuns, failures
from theano_cwrnn.lab.trials.trial import exact_values_of
from theano_cwrnn.studies.default.crfsuite import CLEAN
from theano_cwrnn.studies.noise import plan
from theano_cwrnn.studies.noise.plan import RECOGNISED
from theano_cwrnn.studies.noise.unseen import EDITS

Scores = Mapping[str, float]  # one run's F1, by the test's name

PEER = "CRFsuite"
INSERTIONS = ("fillers", "markers", "repeats", "stray-words", "false-starts", "side-speech")
RULE = (
    "A seed's loss is its F1 on clean text less its mean F1 with noise, over all rates. Welch's "
    "test compares the two models' seeds on the same noisy sentences, with Holm's correction."
)


@dataclass(frozen=True)
class Findings:
    """Each model's runs on the corpus of the curves, and on that of the unseen noise."""

    curves: Mapping[str, Sequence[Scores]]
    unseen: Mapping[str, Sequence[Scores]]
    left_out: Sequence[str]

    @classmethod
    def of(cls, runs: GroupedRuns, peer: Scores) -> "Findings":
        curves, *others = (
            {
                name: scores
                for name, row in rows.items()
                if (scores := [{CLEAN: r.test_f1 or 0, **r.other_f1} for r in row if r.finished])
            }
            for rows in by_group(runs).values()
        )
        return cls({**curves, PEER: [peer]}, others[0] if others else {}, failures(runs))

    def tables(self) -> dict[str, Table]:
        """By their files' names."""
        tables = {"noise": self._by_kind()}
        if RECOGNISED in self.curves[PEER][0]:
            tables["noise_recognised"] = self._recognised()
        return tables | ({"noise_unseen": self._unseen()} if self.unseen else {})

    def figure(self) -> Figure:
        figure, panels = canvas.panels(3, 3, 8, same_y=False)
        for panel, kind in zip(panels, KINDS, strict=True):
            noises = plan.noises(kind)
            for name, runs in self.curves.items():
                means = [fmean(run[test] for run in runs) for test in (CLEAN, *map(str, noises))]
                panel.plot([0, *(noise.rate for noise in noises)], means, ".-", label=name)
            panel.set_title(kind, size=10)
        figure.supxlabel("Rate", size=10)
        figure.supylabel("Test F1", size=10)
        canvas.legend(figure)
        return figure

    def topic(self) -> Topic:
        """Slips are the control, as they move no word to another tick of the clock."""
        claims = {
            "Inserted words cost the CW-RNN more than Elman's network": INSERTIONS,
            "Slips, which shift no word, cost the CW-RNN more too": ("slips",),
        }
        pair = [self.curves.get(name, []) for name in (plan.CLOCKWORK, plan.ELMAN)]
        findings = [lacking for claim in claims if (lacking := unjudged(claim, pair))]
        if not findings:
            losses = {c: [_losses(runs, kinds) for runs in pair] for c, kinds in claims.items()}
            for claim, effect in corrected({c: seed_test(*losses[c]) for c in claims}).items():
                ours, other = map(fmean, losses[claim])
                measured = f"{ours:.2f} points against {other:.2f}: {effect}"
                findings.append(Finding(claim, is_positive(effect), measured))
        return Topic("The clock and noise", RULE, findings, ours=True)

    def _by_kind(self) -> Table:
        columns = self.curves.values()
        rows = [["Clean F1", *(number(fmean(run[CLEAN] for run in runs)) for runs in columns)]]
        for noise in (plan.noises(kind)[1] for kind in KINDS):
            changes = (fmean(_changes(runs, str(noise))) for runs in columns)
            rows.append([str(noise), *(number(change, "+.1f") for change in changes)])
        note = (
            f"Means of the runs: {_counted(self.curves)}. Noise of these kinds is in the training "
            "of Default and of the Spoken models, which flatters them."
        )
        title = "Test F1, and its change with each kind of noise"
        return Table(title, ["Noise", *self.curves], rows, [note, *self.left_out])

    def _recognised(self) -> Table:
        tests = CLEAN, RECOGNISED, exact_values_of(RECOGNISED)
        rows = [
            [name, *(mean_and_sd([run[test] for run in runs]) for test in tests), str(len(runs))]
            for name, runs in self.curves.items()
        ]
        columns = ["Model", "Transcripts", "Carried-over spans", "Exact values", "Runs"]
        note = (
            f"Only {plan.HEARD} has seen a recogniser's output, but the errors that Spoken makes "
            "up were tuned on this corpus's validation split. ± is the sd over seeds."
        )
        return Table("Test F1 on a speech recogniser's output", columns, rows, [note])

    def _unseen(self) -> Table:
        columns = self.unseen.values()
        rows = [["Clean F1", *(mean_and_sd([run[CLEAN] for run in runs]) for runs in columns)]]
        rows += ([name, *(mean_and_sd(_changes(runs, name)) for runs in columns)] for name in EDITS)
        note = (
            f"± is the sd over the runs: {_counted(self.unseen)}. A repeat counts as part of its "
            "word's span, which is where the default puts it."
        )
        title = "Test F1 on SNIPS, and its change with noise from a second generator"
        return Table(title, ["Each sentence gets", *self.unseen], rows, [note])


def _changes(runs: Iterable[Scores], test: str) -> list[float]:
    return [run[test] - run[CLEAN] for run in runs]


def _losses(runs: Iterable[Scores], kinds: Iterable[str]) -> list[float]:
    tests = [str(noise) for kind in kinds for noise in plan.noises(kind)]
    return [run[CLEAN] - fmean(run[test] for test in tests) for run in runs]


def _counted(models: Mapping[str, Sequence[Scores]]) -> str:
    return "; ".join(f"{name}, {len(runs)}" for name, runs in models.items())
