"""The slides' table as one experiment."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

from typer import Option

from theano_cwrnn.corpus import Corpus, Reading, load_corpus
from theano_cwrnn.errors import UserError
from theano_cwrnn.lab.experiment import GroupedPlan, refuse_crashes
from theano_cwrnn.lab.keys import by_group
from theano_cwrnn.lab.study import Conclusion, Reproduction, Request
from theano_cwrnn.lab.timing import EpochTimes
from theano_cwrnn.lab.trials.records import GroupedRuns
from theano_cwrnn.studies.slides import plan as slides

Media = Annotated[Path | None, Option(help="Your copy of MEDIA: a folder with its splits.")]
LAYOUT = "MEDIA is a folder of train, dev and test files, with word, class and label on each line."


def vukotic(request: Request, media: Media = None, *, reading: Reading) -> Conclusion:
    """Train the slides' six models and three clockwork ones, and test the claimed order.

    It runs on ATIS and sgd-flights, or on another --data alone. The reading options are for MEDIA.
    """
    from theano_cwrnn.lab.statistics.pairs import compare_pairs  # SciPy is slow to import
    from theano_cwrnn.studies.slides.tables import STEPS, slides_tables

    experiment, seeds, epochs = request.experiment, request.seeds, request.epochs
    if request.trials > (most := len(slides.CANDIDATES)):
        raise UserError(f"This search has {most} candidates. Give TRIALS from 1 to {most}.")
    on_atis = experiment.corpus.name == slides.ATIS
    licensed = [_load_media(media, reading)] if media else []
    corpora = request.corpora(slides.ATIS, slides.FLIGHTS)

    budget = epochs, request.trials or most
    candidates = slides.search_plan(corpora + licensed, slides.ORDER, *budget)
    found = _search(
        request, {**candidates, **slides.search_plan(corpora, slides.CLOCKWORK, *budget)}
    )
    plan = {
        **slides.seeds_plan(corpora + licensed, slides.ORDER, found, seeds, epochs),
        **(slides.refit_plan(experiment.corpus, found, seeds, epochs) if on_atis else {}),
        **slides.seeds_plan(corpora, slides.CLOCKWORK, found, seeds, epochs),
    }
    runs = experiment.run(plan)
    steps = [
        {"corpus": column, "model": model, "over": previous, **asdict(gain)}
        for column, rows in by_group(runs).items()
        for (model, previous), gain in compare_pairs(slides.by_model(rows), STEPS).items()
    ]
    scores, *others = slides_tables(
        runs, EpochTimes.read(request.results, slides.SPEED_PART)
    ).values()
    data = "; ".join(corpus.title for corpus in corpora + licensed)
    return Conclusion(plan, scores, {"data": data, "steps": steps}, others)


def _load_media(folder: Path, reading: Reading) -> Corpus:
    if not folder.exists():
        raise UserError(f"There is no {folder}. {LAYOUT}")
    try:
        corpus = load_corpus(folder, reading=replace(reading, format=reading.format or "media"))
    except UserError as error:
        raise UserError(f"{error} {LAYOUT}") from None
    if not corpus.test:
        raise UserError(f"{folder} has no test split. {LAYOUT}")
    return replace(corpus, name=slides.MEDIA)


def _search(request: Request, plan: GroupedPlan) -> GroupedRuns:
    """The committed search, unless trials are asked for. What that lacks is searched now."""
    committed = {} if request.trials else request.results.read_grouped(*slides.SEARCH_PARTS)
    missing = {row: trials for row, trials in plan.items() if row not in committed}
    return {**committed, **refuse_crashes(request.experiment.run(missing))}


EXPERIMENTS = {"vukotic": Reproduction(vukotic, seeds=5, epochs=slides.RECIPE.epochs)}
