"""Every model's first steps from one start. As a script, it saves them for another library."""

import sys

import numpy as np
from tiny import EVERY_MODEL, after_training, random_sentences, random_weights, tiny_network

from theano_cwrnn.training.engine import Engine


def first_steps(model, **options):
    """The losses, the first step's gradients, the weights after three steps, and their labels."""
    network = tiny_network(model)
    engine, before = Engine(network, **options), random_weights(network)
    _, stepped = after_training(engine, random_sentences(9))
    losses, after = after_training(engine, sentences := random_sentences(9, 1, 4))
    return {
        "losses": losses,
        "labels": engine.tag(network.expected(after), sentences),
        **{f"gradient of {n}": (before[n] - stepped[n]) / network.settings.lr for n in before},
        **after,
    }


if __name__ == "__main__":
    for model in EVERY_MODEL:
        np.savez(f"{sys.argv[1]}/{model}.npz", **first_steps(model))
