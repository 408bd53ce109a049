"""Measuring a network from inside: its cost by modules, and how far back its gradient reaches."""

from dataclasses import replace

import numpy as np

from theano_cwrnn.backend import Graph, T, compile_graph, grad, symbol
from theano_cwrnn.corpus import Corpus
from theano_cwrnn.inference.encoding import spans_of
from theano_cwrnn.lab.experiment import Experiment, Plan, refuse_crashes
from theano_cwrnn.lab.search import fresh_seeds
from theano_cwrnn.lab.timing import time_in_turns
from theano_cwrnn.layers.heads import word_losses
from theano_cwrnn.network import Network
from theano_cwrnn.settings import Settings, doubling_periods
from theano_cwrnn.studies.thesis.claims import COMPARED, DISTANCES, Claims, ModuleCost
from theano_cwrnn.studies.thesis.recall import recall_scores
from theano_cwrnn.training.loop import Trainer


def measure_claims(experiment: Experiment, recall: Plan, seeds: int) -> Claims:
    """The timings come first, while no trial is running."""
    experiment.say("Timing 1 to 8 modules, and measuring gradients.")
    costs = module_costs(experiment.corpus, most=8, passes=5)
    gradients = {
        model: [
            gradient_by_distance(settings, max(DISTANCES))
            for settings in fresh_seeds(Settings(model, "thesis"), seeds)
        ]
        for model in COMPARED
    }
    return Claims(costs, gradients, recall_scores(refuse_crashes(experiment.run(recall))))


def module_costs(corpus: Corpus, most: int, passes: int) -> list[ModuleCost]:
    """For 1 to ``most`` modules."""
    trainers = [
        Trainer(
            Settings(recipe="thesis", periods=doubling_periods(m)),
            corpus.vocabulary,
            corpus.train,
            corpus.valid,
        )
        for m in range(1, most + 1)
    ]
    times = np.concatenate([np.arange(len(sentence.words)) for sentence in corpus.train])
    return [
        ModuleCost(
            len(trainer.settings.periods),
            trainer.learner.network.parameters["U"].count,
            multiply_adds(trainer.learner.network, times),
            timed,
        )
        for trainer, timed in zip(trainers, time_in_turns(trainers, passes), strict=True)
    ]


def multiply_adds(network: Network, times: np.ndarray) -> float:
    """The hidden layer's mean cost at these values of t, if idle units cost nothing."""
    constants, (n_in, _) = network.constants, network.parameters["W"].shape
    firing = (times[:, None] % constants["periods"] == 0).mean(axis=0)
    return float(firing @ (n_in + constants["mask"].sum(axis=0)))


def gradient_by_distance(settings: Settings, farthest: int, n_words: int = 100) -> list[float]:
    """The mean norm of the gradient of a last word's loss by the embedding 0, 1, ... words back."""
    network = Network(replace(settings, window=1), n_words, n_labels=10)
    p, words, labels = network.symbols(), symbol("words", 1, "int32"), symbol("labels", 1, "int32")
    embedded = p["E"][words]
    (gradients,) = grad(word_losses(network.scores(p, embedded), labels)[-1], [embedded])
    sizes = T.sqrt(T.sqr(gradients.astype("float64")).sum(axis=1))
    program = compile_graph(Graph([words, labels], [sizes]))

    # The lengths put the last word at every phase of the clock.
    lengths = farthest + 1 + np.arange(4 * max(settings.periods))
    ends, rng = np.cumsum(lengths), np.random.default_rng(settings.seed)
    columns = {
        "words": rng.integers(n_words, size=ends[-1], dtype=np.int32),
        "labels": rng.integers(network.n_labels, size=ends[-1], dtype=np.int32),
    }
    arrays = network.constants | network.initial_weights(rng) | columns
    (norms,) = program(spans_of(lengths), arrays)
    by_distance = norms[ends[:, None] - 1 - np.arange(farthest + 1)].mean(axis=0)
    return [float(f"{size:.3g}") for size in by_distance]
