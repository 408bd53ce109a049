"""``cwrnn crossvalidate``"""

import json
from contextlib import closing
from dataclasses import replace
from typing import Annotated, Any

from typer import Option

from theano_cwrnn.cli import options, presets
from theano_cwrnn.cli.display import say, show, visible, warn
from theano_cwrnn.cli.setting_options import with_settings
from theano_cwrnn.cli.sources import announce, reading_sources
from theano_cwrnn.corpus import Reading, load_corpus
from theano_cwrnn.errors import UserError
from theano_cwrnn.lab.executors.local import on_local_cores
from theano_cwrnn.lab.folds import fold_trials
from theano_cwrnn.lab.table import NOTHING, Table, mean, mean_and_sd, number, sd
from theano_cwrnn.lab.trials.records import Record
from theano_cwrnn.lab.trials.trial import Trial
from theano_cwrnn.settings import Settings
from theano_cwrnn.training.demands import require_trainable
from theano_cwrnn.training.sources import Sources

Folds = Annotated[int, Option(min=2, max=100, help="Parts to divide the data into.")]
Scores = dict[str, list[float | None]]  # of each fold

_HEADINGS = {"f1": "F1", "intent_accuracy": "Intent accuracy"}


@options.with_reading
@with_settings
def crossvalidate(
    data: options.Files,
    folds: Folds = 5,
    model: options.Model = None,
    recipe: presets.Recipe = None,
    pretrained: options.Pretrained = None,
    values: options.Values = None,
    vectors: options.Vectors = None,
    classes: options.Classes = None,
    heard: options.Heard = None,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
    code: options.Code = None,
    *,
    chosen: dict[str, Any],
    reading: Reading,
) -> None:
    """Estimate how well `train` would do on new sentences, from all of the data. Saves no model."""
    settings, corpus = Settings(model, recipe, **chosen), load_corpus(data, reading=reading)
    warn(corpus.remarks)
    require_trainable(corpus, settings)
    sources = Sources(pretrained, vectors, values or (), classes, heard, reading.encoding)
    with reading_sources(sources):
        prepared = sources.read(corpus, settings)
    announce(prepared, chosen)
    trials = [
        replace(trial, vectors=prepared.embeddings)
        for trial in fold_trials(prepared.corpus, prepared.settings, folds)
    ]
    if any(sentence.transcript for sentence in prepared.corpus.train):
        say("Each fold is scored on its transcripts and on what was heard of them, together.")
    say(f"Training {folds} models. A model's first use compiles it.")
    scores = _scores(trials, _run(trials, jobs))
    sizes = [len(trial.corpus.test) for trial in trials]
    if as_json:
        summaries = {name: _summary(own) for name, own in scores.items()}
        print(json.dumps({"data": corpus.title, "sentences": sizes, **summaries}))
    else:
        show(_table(corpus.title, sizes, scores))


def _run(trials: list[Trial], jobs: int | None) -> list[Record]:
    records: dict[int, Record] = {}
    with closing(on_local_cores(trials, jobs)) as outcomes:
        for trial, outcome in outcomes:
            if not outcome.record.finished:
                raise UserError(f"A fold {outcome.record.status}. {outcome.record.problem}")
            records[id(trial)] = outcome.record
            say(f"{len(records)} of {len(trials)} done.")
    return [records[id(trial)] for trial in trials]


def _scores(trials: list[Trial], records: list[Record]) -> Scores:
    """A fold with no slots has no F1, rather than one of 0."""
    has_slots = (any(s.has_slots for s in trial.corpus.test) for trial in trials)
    scores: Scores = {
        "f1": [r.test_f1 if slots else None for r, slots in zip(records, has_slots, strict=True)],
        "intent_accuracy": [record.intent_accuracy for record in records],
    }
    return {name: own for name, own in scores.items() if _given(own)}


def _summary(scores: list[float | None]) -> dict[str, Any]:
    return {"mean": mean(_given(scores)), "sd": sd(_given(scores)), "folds": scores}


def _table(data: str, sizes: list[int], scores: Scores) -> Table:
    rows = [
        [str(i + 1), f"{size:,}", *(number(own[i]) for own in scores.values())]
        for i, size in enumerate(sizes)
    ]
    rows.append(["Mean ± sd", NOTHING, *(mean_and_sd(_given(own)) for own in scores.values())])
    columns = ["Fold", "Sentences", *(_HEADINGS[name] for name in scores)]
    note = "Each model learned from all folds but one, so train, which has them all, may do better."
    return Table(f"Cross-validation on {visible(data)}", columns, rows, [note])


def _given(scores: list[float | None]) -> list[float]:
    return [score for score in scores if score is not None]
