"""Every model's first steps from one start. As a script, it saves them for another library."""

import sys

import numpy as np
from tiny import (
    EVERY_MODEL,
    after_training,
    random_examples,
    random_sentences,
    random_weights,
    tiny_network,
)

from theano_cwrnn.training.engine import Engine

# Whole registers of units are idle at this size, and masked weights start at zero.
FULL_SIZE = {"hidden": 200, "periods": (1, 2, 4, 8), "embedding": 30, "lr": 0.1}


def first_steps(model, *, full_size=False, **options):
    """The losses, the first step's gradients, the weights after four steps, and their labels."""
    network = tiny_network(model, **FULL_SIZE if full_size else {})
    engine, before = Engine(network, **options), random_weights(network)
    if full_size:
        before = network.initial_weights(np.random.default_rng(0))
    _, stepped = after_training(engine, random_sentences(9), before)
    losses, after = after_training(engine, sentences := random_sentences(9, 1, 18, 9), before)
    return {
        "losses": losses,
        "labels": engine.tag([network.tagging_weights(after)], sentences),
        **{f"gradient of {n}": (before[n] - stepped[n]) / network.settings.lr for n in before},
        **after,
    }


def first_tuned_steps(**options):
    """The default model's losses and Adam's state after two batches, and all that it then says."""
    network = tiny_network("bi-gru", recipe="tuned", lr=0.01, window=1)
    engine, before = Engine(network, **options), random_weights(network)
    sentences = random_examples(6, 6, 6, 1)
    # From a state of zeros, Adam would scale a gradient that is only rounding up to a whole step.
    state = {n: a + 1e-3 * n.startswith("square/") for n, a in engine.first_state(before).items()}
    losses, after = after_training(engine, sentences.grouped(4)[0], state)
    return {
        "losses": losses,
        **after,
        **engine.read([network.tagging_weights(after)], sentences)._asdict(),
    }


if __name__ == "__main__":
    np.savez(f"{sys.argv[1]}/tuned.npz", **first_tuned_steps())
    for model in EVERY_MODEL:
        np.savez(f"{sys.argv[1]}/{model}.npz", **first_steps(model))
