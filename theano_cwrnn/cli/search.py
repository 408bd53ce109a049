"""``cwrnn search``"""

import shlex
from collections.abc import Iterable
from typing import Any

from theano_cwrnn.cli import options
from theano_cwrnn.cli.conclusion import conclude
from theano_cwrnn.cli.display import say
from theano_cwrnn.cli.setting_options import as_arguments, flag_of, with_settings
from theano_cwrnn.corpus import Reading, load_corpus
from theano_cwrnn.errors import UserError
from theano_cwrnn.lab.executors.placement import Placement
from theano_cwrnn.lab.experiment import Experiment
from theano_cwrnn.lab.search import searched_settings
from theano_cwrnn.lab.study import Conclusion
from theano_cwrnn.lab.table import NOTHING, Table, number
from theano_cwrnn.lab.trials.records import Record, best_on_validation
from theano_cwrnn.settings import Settings
from theano_cwrnn.training.demands import require_trainable


@options.with_reading
@with_settings
def search(
    data: options.Data,
    model: options.Model = None,
    trials: options.Trials = 20,
    recipe: options.Recipe = "thesis",
    fold: options.Fold = 0,
    valid: options.Valid = None,
    out: options.Out = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    device: options.Device = "cpu",
    code: options.Code = None,
    *,
    chosen: dict[str, Any],
    reading: Reading,
) -> None:
    """Try random settings from the thesis's Table 5.8, and rank them on validation.

    --seed decides the draws. Any other setting that you give is held fixed.
    """
    base = Settings(model, recipe, **chosen)
    placement = Placement(jobs, scheduler, device)
    corpus = load_corpus(data, fold=fold, valid=valid, reading=reading)
    require_trainable(corpus, base)
    name = f"search-{base.model}-{base.recipe}"
    experiment = Experiment.open(
        name, corpus, out, placement, say, epochs=base.epochs, seed=base.seed
    )
    plan = experiment.search([base], trials)
    records = experiment.run(plan)[base.model]

    names = searched_settings(base)
    ranked = sorted(enumerate(records, start=1), key=lambda pair: -pair[1].valid_score)
    scores = {"Validation F1": "valid_f1"}
    if any(record.valid_intent_accuracy is not None for record in records):
        scores["Intent accuracy"] = "valid_intent_accuracy"
    rows = [[str(trial), *_cells(record, names, scores.values())] for trial, record in ranked]
    notes, best = [], None
    if any(record.valid_score for record in records):
        settings = best_on_validation(records).settings
        flags = {"fold": fold or None, "valid": valid, "code": code, **reading.changes()}
        given = [a for k, v in flags.items() if v is not None for a in (flag_of(k), str(v))]
        command = shlex.join(["cwrnn", "train", data, *as_arguments(settings), *given])
        notes, best = [f"Train the best: {command} --out DIR"], settings.to_dict()
    title = f"{base.definition.title} on {corpus.title}, ranked on validation"
    table = Table(title, ["Trial", *names, *scores, "Status"], rows, notes)
    conclude(experiment, Conclusion(plan, table, {"best": best}))
    if best is None:
        raise UserError(
            "No trial scored above 0 on validation, so there is no best one. "
            "Try more --epochs, the recipe tuned, or a larger --valid."
        )


def _cells(record: Record, names: list[str], scores: Iterable[str]) -> list[str]:
    shown = [number(getattr(record, score)) if record.finished else NOTHING for score in scores]
    return [*(str(getattr(record.settings, name)) for name in names), *shown, record.status]
