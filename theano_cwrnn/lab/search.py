"""The random search's space, and seeds outside it. docs/experiments.rst gives the sources."""

from dataclasses import replace
from typing import Any

import numpy as np

from theano_cwrnn.settings import DROP_LAYERS, Settings


def draw(base: Settings, trial: int) -> Settings:
    """A trial's settings. The draws depend on ``base.seed`` alone, so twins match."""
    rng = np.random.default_rng([base.seed, trial])

    def choice(*options: Any) -> Any:
        return options[rng.integers(len(options))]

    # Adam needs a hundredth of the rate that SGD does.
    return replace(
        base,
        window=choice(3, 5, 7, 9),
        embedding=choice(50, 100),
        lr=round(rng.uniform(0.1, 1), 4) / (100 if base.uses_adam else 1),
        seed=int(rng.integers(1, 1001)),
        filter_width=choice(3, 7, 9),
        drop_rate=round(rng.uniform(0.05, 0.5), 3),
        drop_layers=choice(*DROP_LAYERS),
    )


def searched_settings(settings: Settings) -> list[str]:
    """Those drawn settings that matter to the model."""
    names = ["window", "embedding", "lr", "seed"]
    names += ["filter_width"] if settings.row.convolutional else []
    return names + (["drop_rate", "drop_layers"] if settings.row.dropconnect else [])


# Seeds that no search draws, so that a repeat is never the run that won the search.
FIRST_FRESH_SEED = 1001


def fresh_seeds(settings: Settings, count: int) -> list[Settings]:
    """The same settings, to be trained again."""
    return [replace(settings, seed=FIRST_FRESH_SEED + i) for i in range(count)]
