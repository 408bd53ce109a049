"""This study's part of ``make study``."""

from theano_cwrnn.files import write_json
from theano_cwrnn.lab.experiment import Experiment, GroupedPlan
from theano_cwrnn.lab.results import Results
from theano_cwrnn.lab.study import Part
from theano_cwrnn.settings import THESIS
from theano_cwrnn.studies.noise.experiments import SEEDS, peer_scores, whole_plan

PEER_FILE = "noise-crfsuite.json"


def _plan(experiment: Experiment, results: Results) -> GroupedPlan:
    return whole_plan(experiment, results, SEEDS, THESIS.epochs)


def _peer(experiment: Experiment, results: Results) -> None:
    write_json(results.folder / PEER_FILE, peer_scores(experiment))


PARTS = {"noise": Part(_plan, _peer)}
