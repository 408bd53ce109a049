"""The full study. It is the only script that writes records to ``results/``."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from typing import Annotated

from typer import Argument

from theano_cwrnn.backend.devices import CPU
from theano_cwrnn.cli import options
from theano_cwrnn.cli.display import say
from theano_cwrnn.cli.script import committed_results, launch
from theano_cwrnn.corpus import Corpus, load_corpus
from theano_cwrnn.errors import UserError
from theano_cwrnn.files import write_json
from theano_cwrnn.lab.executors.placement import Placement
from theano_cwrnn.lab.experiment import Experiment, Plan, refuse_crashes
from theano_cwrnn.lab.results import Results
from theano_cwrnn.lab.trials.trial import Trial
from theano_cwrnn.settings import THESIS, Settings
from theano_cwrnn.studies.default import corpora, model_defaults
from theano_cwrnn.studies.default import plan as tuned
from theano_cwrnn.studies.slides import plan as slides
from theano_cwrnn.studies.thesis import published
from theano_cwrnn.studies.thesis.readings import alternatives
from theano_cwrnn.studies.thesis.recall import recall_plan
from theano_cwrnn.versions import IS_THEANO, commit

TRIALS, FOLDS = 20, 5
SEEDS, SEEDS_A_CLAIM, SEEDS_A_READING = 5, 3, 2
SEEDS_AN_ABLATION, SEEDS_AN_ENSEMBLE = 2, 3
TIMED_PASSES = 9


class Part(str, Enum):
    SEARCH = "search"
    SEEDS = "seeds"
    READINGS = "readings"
    FOLDS = "folds"
    CLAIMS = "claims"
    THEANO = "theano"
    SLIDES_SEARCH = "slides-search"
    SLIDES_SEEDS = "slides-seeds"
    SLIDES_REFIT = "slides-refit"
    SLIDES_CLOCKWORK_SEARCH = "slides-clockwork-search"
    SLIDES_CLOCKWORK = "slides-clockwork"
    SLIDES_SPEED = "slides-speed"
    ABLATION = "ablation"
    ABLATION_SMALL_PARTS = "ablation-small-parts"
    TUNED = "tuned"
    TUNED_ENSEMBLE = "tuned-ensemble"
    TUNED_CLOCKWORK_SEARCH = "tuned-clockwork-search"
    TUNED_CLOCKWORK = "tuned-clockwork"
    TUNED_SPEED = "tuned-speed"
    CORPORA = "corpora"
    DEFAULTS = "defaults"


PAIRED = {Part.SEEDS, Part.SLIDES_SEEDS, Part.SLIDES_REFIT, Part.SLIDES_CLOCKWORK}


def slides_plan(part: Part, atis: Corpus, results: Results) -> Plan:
    both = [atis, load_corpus(slides.FLIGHTS)]
    if part is Part.SLIDES_SEARCH:
        return slides.search_plan(both, slides.ORDER)
    if part is Part.SLIDES_CLOCKWORK_SEARCH:
        return slides.search_plan(both, slides.CLOCKWORK)
    if part is Part.SLIDES_CLOCKWORK:
        search = results.read(Part.SLIDES_CLOCKWORK_SEARCH.value)
        return slides.seeds_plan(both, slides.CLOCKWORK, search, SEEDS)
    search = results.read(Part.SLIDES_SEARCH.value)
    if part is Part.SLIDES_REFIT:
        return slides.refit_plan(atis, search, SEEDS)
    return slides.seeds_plan(both, slides.ORDER, search, SEEDS)


def tuned_plan(part: Part, atis: Corpus, results: Results) -> Plan:
    if part is Part.TUNED_ENSEMBLE:
        return tuned.ensemble_plan(atis, SEEDS_AN_ENSEMBLE)
    if part is Part.TUNED_CLOCKWORK_SEARCH:
        return tuned.clockwork_search_plan(atis)
    if part is Part.TUNED_CLOCKWORK:
        search = results.read(Part.TUNED_CLOCKWORK_SEARCH.value)
        return tuned.clockwork_plan(atis, search, SEEDS)
    if part is Part.ABLATION:
        return tuned.ablation_plan(map(load_corpus, tuned.ABLATION_CORPORA), SEEDS_AN_ABLATION)
    plan = tuned.small_parts_plan if part is Part.ABLATION_SMALL_PARTS else tuned.default_plan
    return plan(map(load_corpus, tuned.CORPORA), SEEDS)


def timed_settings(part: Part, results: Results) -> list[Settings]:
    if part is Part.SLIDES_SPEED:
        return [replace(slides.RECIPE, model=model) for model in slides.ORDER + slides.CLOCKWORK]
    rows = results.read(Part.TUNED_CLOCKWORK.value).values()
    return [tuned.RECIPE, *(records[0].settings for records in rows)]


def plan_for(part: Part, experiment: Experiment, results: Results) -> Plan:
    if part.value.startswith("slides-"):
        return slides_plan(part, experiment.corpus, results)
    if part.value.startswith(("tuned", "ablation")):
        return tuned_plan(part, experiment.corpus, results)
    if part is Part.DEFAULTS:
        return model_defaults.plan(experiment.corpus, 1, model_defaults.EPOCHS)
    if part is Part.SEARCH:
        return experiment.search([Settings(model, "thesis") for model in published.SCORES], TRIALS)
    chosen = results.chosen()
    if part is Part.SEEDS:
        return experiment.repeat(chosen, SEEDS)
    if part is Part.READINGS:
        return experiment.repeat(alternatives(chosen), SEEDS_A_READING)
    if part is Part.THEANO:
        return experiment.repeat({model: chosen[model] for model in published.TABLE_5_9}, 1)
    plan: dict[str, Sequence[Trial]] = {}
    for fold in range(FOLDS):
        rows = {f"{model}, fold {fold}": chosen[model] for model in ("cwrnn", "elman")}
        plan |= replace(experiment, corpus=load_corpus("atis", fold=fold)).repeat(rows, 1)
    return plan


def main(
    parts: Annotated[list[Part] | None, Argument(help="Else all that this backend runs.")] = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    device: options.Device = "cpu",
) -> None:
    """Run the study, and replace the committed records part by part."""
    possible = [part for part in Part if (part is Part.THEANO) == IS_THEANO]
    if not set(parts or []) <= set(possible):
        raise UserError("The part called theano, and no other, runs with BACKEND=theano.")
    placement = Placement(jobs, scheduler, device)
    results = committed_results()
    experiment = Experiment.open("study", load_corpus("atis"), None, placement, say)
    for part in parts or possible:
        command = f"make study PARTS={part.value}{' BACKEND=theano' if IS_THEANO else ''}"
        command += "" if placement.device == CPU else f" DEVICE={placement.device}"
        if part is Part.CLAIMS:
            from theano_cwrnn.studies.thesis.probes import measure_claims  # imports the compiler

            plan = recall_plan(SEEDS_A_CLAIM, THESIS.epochs)
            measure_claims(experiment, plan, SEEDS_A_CLAIM).write(results.folder)
            results.note_provenance(part.value, command, [commit()])
        elif part in (Part.SLIDES_SPEED, Part.TUNED_SPEED):
            from theano_cwrnn.studies.thesis.probes import epoch_times

            say("Timing an epoch of each model. Leave the machine idle.")
            times = epoch_times(experiment.corpus, timed_settings(part, results), TIMED_PASSES)
            times.write(results, part.value)
            results.note_provenance(part.value, command, [commit()])
        elif part is Part.CORPORA:
            data = list(map(load_corpus, corpora.CORPORA))
            runs = refuse_crashes(experiment.run(corpora.plan(data, SEEDS_A_CLAIM, tuned.RECIPE)))
            write_json(results.folder / corpora.PEER_FILE, corpora.peer_scores(data, experiment))
            results.write(part.value, runs, command, detail=False)
        else:
            runs = refuse_crashes(experiment.run(plan_for(part, experiment, results)))
            results.write(part.value, runs, command, detail=part in PAIRED)


if __name__ == "__main__":
    launch(main)
