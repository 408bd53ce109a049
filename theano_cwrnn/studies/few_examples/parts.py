"""This study's part of ``make study``."""

from theano_cwrnn.lab.experiment import Experiment
from theano_cwrnn.lab.results import Results
from theano_cwrnn.lab.study import Part
from theano_cwrnn.settings import Settings
from theano_cwrnn.studies.few_examples import plan, samples
from theano_cwrnn.studies.few_examples.measuring import measure_all, write_measures


def _measure(experiment: Experiment, results: Results) -> None:
    cases = list(plan.everything(samples.SAMPLES, Settings(), samples.MINILM))
    write_measures(results, measure_all(cases, experiment))


PARTS = {"few-examples": Part(measure=_measure)}
