"""The full study. It is the only script that writes records to ``results/``."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from typing import Annotated

from typer import Argument

from theano_cwrnn.cli import options
from theano_cwrnn.cli.display import say
from theano_cwrnn.cli.script import committed_results, launch
from theano_cwrnn.corpus import load_corpus
from theano_cwrnn.devices import CPU
from theano_cwrnn.errors import UserError
from theano_cwrnn.settings import THESIS, Settings
from theano_cwrnn.study import published
from theano_cwrnn.study.alternatives import alternatives
from theano_cwrnn.study.experiment import Experiment, Plan, refuse_crashes
from theano_cwrnn.study.placement import Placement
from theano_cwrnn.study.recall import recall_plan
from theano_cwrnn.study.results import Results
from theano_cwrnn.study.trials import Trial
from theano_cwrnn.versions import IS_THEANO, commit

TRIALS, FOLDS = 20, 5
SEEDS, SEEDS_A_CLAIM, SEEDS_A_READING = 5, 3, 2


class Part(str, Enum):
    SEARCH = "search"
    SEEDS = "seeds"
    READINGS = "readings"
    FOLDS = "folds"
    CLAIMS = "claims"
    THEANO = "theano"


def plan_for(part: Part, experiment: Experiment, results: Results) -> Plan:
    if part is Part.SEARCH:
        return experiment.search(map(Settings, published.SCORES), TRIALS)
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
    """Run the study on ATIS, and replace the committed records part by part."""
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
            from theano_cwrnn.study.probes import measure_claims  # imports the compiler

            plan = recall_plan(SEEDS_A_CLAIM, THESIS.epochs)
            measure_claims(experiment, plan, SEEDS_A_CLAIM).write(results.folder)
            results.note_provenance(part.value, command, [commit()])
        else:
            runs = refuse_crashes(experiment.run(plan_for(part, experiment, results)))
            results.write(part.value, runs, command, detail=part is Part.SEEDS)


if __name__ == "__main__":
    launch(main)
