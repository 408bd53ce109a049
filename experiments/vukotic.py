"""The slides of Vukotić, Raymond and Gravier (2016)."""

import re
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

from typer import Option

from theano_cwrnn.cli.conclusion import conclude
from theano_cwrnn.cli.display import show
from theano_cwrnn.cli.script import Request, launch_experiment
from theano_cwrnn.corpus import Corpus, Reading, load_corpus
from theano_cwrnn.errors import UserError
from theano_cwrnn.lab.experiment import Plan, refuse_crashes
from theano_cwrnn.lab.timing import EpochTimes
from theano_cwrnn.lab.trials.records import Runs
from theano_cwrnn.studies.slides import plan as slides

Media = Annotated[Path | None, Option(help="Your copy of MEDIA: a folder with its splits.")]
Encoding = Annotated[str, Option(help="MEDIA's encoding, such as latin-1.")]
LAYOUT = "MEDIA is a folder of train, dev and test files, with word, class and label on each line."


def load_media(folder: Path, encoding: str) -> Corpus:
    if not folder.exists():
        raise UserError(f"There is no {folder}. {LAYOUT}")
    try:
        corpus = load_corpus(folder, reading=Reading(format="media", encoding=encoding))
    except UserError as error:
        # The readers advise options that this command lacks.
        parts = re.split(r"(?<=\.) (?=[A-Z])", str(error))
        cause = [parts[0], *(p for p in parts[1:] if not re.search("--(?!encoding)", p))]
        raise UserError(" ".join([*cause, LAYOUT])) from None
    if not corpus.test:
        raise UserError(f"{folder} has no test split. {LAYOUT}")
    return replace(corpus, name=slides.MEDIA)


def search(request: Request, plan: Plan) -> Runs:
    """The committed search, unless trials are asked for. What that lacks is searched now."""
    committed = {} if request.trials else request.results.read_any(*slides.SEARCH_PARTS)
    missing = {row: trials for row, trials in plan.items() if row not in committed}
    return {**committed, **refuse_crashes(request.experiment.run(missing))}


def reproduce(request: Request, media: Media = None, encoding: Encoding = "utf-8") -> None:
    """Train the slides' six models and three clockwork ones, and test the claimed order.

    It runs on ATIS and sgd-flights, or on another --data alone.
    """
    from theano_cwrnn.lab.statistics.pairs import compare_pairs  # SciPy is slow to import
    from theano_cwrnn.studies.slides.tables import STEPS, slides_tables

    experiment, seeds, epochs = request.experiment, request.seeds, request.epochs
    if request.trials > (most := len(slides.CANDIDATES)):
        raise UserError(f"This search has {most} candidates. Give TRIALS from 1 to {most}.")
    on_atis = experiment.corpus.name == slides.ATIS
    licensed = [load_media(media, encoding)] if media else []
    corpora = request.corpora(slides.FLIGHTS)

    budget = epochs, request.trials or most
    candidates = slides.search_plan(corpora + licensed, slides.ORDER, *budget)
    found = search(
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
        for column, rows in slides.by_column(runs).items()
        for (model, previous), gain in compare_pairs(slides.by_model(rows), STEPS).items()
    ]
    scores, *others = slides_tables(runs, EpochTimes.read(request.results)).values()
    for table in others:
        show(table)
    data = "; ".join(corpus.title for corpus in corpora + licensed)
    conclude(experiment, plan, scores, data=data, steps=steps)


if __name__ == "__main__":
    launch_experiment("vukotic", reproduce, seeds=5, epochs=slides.RECIPE.epochs)
