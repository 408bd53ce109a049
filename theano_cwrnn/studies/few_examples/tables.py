"""The measures as tables, and as learning curves."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from matplotlib.figure import Figure

from theano_cwrnn.files import blaming
from theano_cwrnn.lab.report import canvas
from theano_cwrnn.lab.results import RESTORE, Results
from theano_cwrnn.lab.table import NOTHING, Table, mean_and_sd, sd
from theano_cwrnn.studies.few_examples import plan
from theano_cwrnn.studies.few_examples.measuring import Measure
from theano_cwrnn.studies.few_examples.peers import BAG_OF_WORDS, TRANSFORMER, PeerRun, best_run
from theano_cwrnn.studies.few_examples.plan import CRFSUITE, DEFAULT, PRETRAINED, WITH_LISTS

SPEED_FILE = "few-examples-speed.json"

Sample = tuple[str, int]  # a corpus and a size

# Those with pretrained weights are dashed.
_LOOKS = {
    CRFSUITE: (canvas.VANILLA, "-"),
    DEFAULT: (canvas.CLOCKWORK, "-"),
    PRETRAINED: (canvas.CLOCKWORK, "--"),
    TRANSFORMER: (canvas.PUBLISHED, "--"),
}


@dataclass(frozen=True)
class Findings:
    measures: Sequence[Measure]
    peers: Sequence[PeerRun]

    def tables(self) -> dict[str, Table]:
        """By their files' names. The first is the main one."""
        found = {
            "few_examples_pretrained": self._pretrained(),
            "few_examples_words": self._words_only(),
            "few_examples_calibration": self._calibration(),
            "few_examples_others": self._others(),
        }
        return {name: table for name, table in found.items() if table.rows}

    def curves(self) -> Figure:
        f1s = self._f1s()
        corpora = list(dict.fromkeys(corpus for corpus, _ in f1s))
        figure, panels = canvas.panels(1, len(corpora), height=3.6)
        for panel, corpus in zip(panels, corpora, strict=True):
            sizes = sorted(size for name, size in f1s if name == corpus)
            for name, (colour, dashes) in _LOOKS.items():
                if all(scores := [f1s[corpus, size][name] for size in sizes]):
                    means, sds = list(map(fmean, scores)), [sd(each) or 0 for each in scores]
                    panel.errorbar(
                        sizes, means, sds, color=colour, ls=dashes, marker="o", label=name
                    )
            panel.set(xscale="log", title=corpus, xlabel="Training sentences")
            panel.set_xticks(sizes, [f"{size:,}" for size in sizes])
            panel.minorticks_off()
        panels[0].set_ylabel("Validation F1")
        canvas.legend(figure)
        return figure

    def _pretrained(self) -> Table:
        names, f1s = [PRETRAINED, TRANSFORMER], self._f1s()
        rows = [
            [corpus, f"{size:,}", *(mean_and_sd(own[n]) for n in names), _lead(own)]
            for (corpus, size), own in f1s.items()
        ]
        pooled = {name: [f1 for own in f1s.values() for f1 in own[name]] for name in names}
        means = (f"{fmean(pooled[name]):.2f}" if pooled[name] else NOTHING for name in names)
        rows.append(["Mean", NOTHING, *means, _lead(pooled)])
        note = f"{self._method} The transformer's scores are those of make bench-few-examples."
        columns = ["Corpus", "Sentences", *names, "Lead"]
        return Table("Few sentences, with a pretrained model: F1", columns, rows, [note])

    def _words_only(self) -> Table:
        names = [CRFSUITE, DEFAULT, WITH_LISTS]
        rows = [
            [corpus, f"{size:,}", *(mean_and_sd(own[name]) for name in names)]
            for (corpus, size), own in self._f1s().items()
        ]
        note = f"{self._method} A slot's list has its values in the corpus's whole training split."
        columns = ["Corpus", "Sentences", *names]
        return Table("Few sentences, with nothing pretrained: F1", columns, rows, [note])

    def _calibration(self) -> Table:
        groups = defaultdict[tuple[str, str, int], list[Measure]](list)
        for own in self.measures:
            if own.question in (plan.CURVES, plan.WHOLE) and own.span_error is not None:
                groups[own.contender, own.corpus, own.sentences].append(own)
        errors = ("raw_span_error", "span_error", "intent_error")
        rows = [
            [name, corpus, f"{size:,}", *(mean_and_sd(_each(runs, e), ".3f") for e in errors)]
            for (name, corpus, size), runs in sorted(groups.items())
        ]
        columns = ["Model", "Corpus", "Sentences", "Spans, uncalibrated", "Spans", "Intents"]
        return Table("Calibration error", columns, rows, [self._method])

    def _others(self) -> Table:
        few, clinc, test = map(self._of, (plan.INTENTS, plan.OUT_OF_SCOPE, plan.ON_TEST))
        scores = {
            "SNIPS, 10 sentences an intent: accuracy": _each(few, "intent_accuracy"),
            f"The same for {BAG_OF_WORDS}": list(self._peer_scores(BAG_OF_WORDS, few)),
            "CLINC150, pretrained: in-scope accuracy": _each(clinc, "in_scope_accuracy"),
            "CLINC150, pretrained: out-of-scope recall": _each(clinc, "out_of_scope_recall"),
            "All of SNIPS, pretrained: test F1": _each(test, "f1"),
            "All of SNIPS, pretrained: test intent accuracy": _each(test, "intent_accuracy"),
        }
        rows = [[name, mean_and_sd(own), str(len(own))] for name, own in scores.items() if own]
        note = (
            "On validation data, unless a row says test. CLINC150's threshold is the tenth that "
            "gets the most of those same queries right, and a declined query in scope is wrong."
        )
        return Table(
            "Intents, declining, and a whole corpus", ["Measure", "Score", "Runs"], rows, [note]
        )

    @property
    def _method(self) -> str:
        runs = max(len(own[DEFAULT]) for own in self._f1s().values())
        return f"On validation data: the mean ± sd of {runs} sample{'s' * (runs > 1)}."

    def _f1s(self) -> dict[Sample, dict[str, list[float]]]:
        found = defaultdict[Sample, dict[str, list[float]]](lambda: defaultdict(list))
        for own in self._of(plan.CURVES):
            scores = found[own.corpus, own.sentences]
            scores[own.contender].append(own.f1)
            scores[TRANSFORMER] += self._peer_scores(
                TRANSFORMER, [own] * (own.contender == DEFAULT)
            )
        return dict(sorted(found.items()))

    def _peer_scores(self, peer: str, measures: Sequence[Measure]) -> Iterator[float]:
        runs = (best_run(self.peers, peer, own.fingerprint) for own in measures)
        return (run.score for run in runs if run)

    def _of(self, question: str) -> list[Measure]:
        return [own for own in self.measures if own.question == question]


def speed_table(results: Results) -> Table | None:
    if not (path := results.folder / SPEED_FILE).exists():
        return None
    with blaming(path, RESTORE):
        works = json.loads(path.read_bytes())
        rows = [
            [
                work,
                *(
                    f"{t:,.0f} µs" + f" ({t / own['Ours']:.0f}×)" * (n != "Ours")
                    for n, t in own.items()
                ),
            ]
            for work, own in works.items()
        ]
        columns = ["Work", *next(iter(works.values()))]
    note = (
        "From words to labels on one core, with MiniLM in ONNX Runtime. The least of three rounds."
    )
    return Table("Tagging with a pretrained model: time for a sentence", columns, rows, [note])


def _each(measures: Sequence[Measure], name: str) -> list[float]:
    return [value for own in measures if (value := getattr(own, name)) is not None]


def _lead(f1s: dict[str, list[float]]) -> str:
    """Only over the same samples."""
    ours, theirs = f1s[PRETRAINED], f1s[TRANSFORMER]
    return f"{fmean(ours) - fmean(theirs):+.2f}" if len(ours) == len(theirs) else NOTHING
