"""The random search's draws, and seeds outside them. Each option declares its own range."""

import zlib

import numpy as np

from theano_cwrnn.recipes import RECIPES
from theano_cwrnn.settings import Settings, every_option

# Every trial draws all of these from one stream, in this order, which results/ depends on.
_FIRST = ("window", "embedding", "lr", "seed", "filter_width", "drop_rate", "drop_layers")


def draw(base: Settings, trial: int) -> Settings:
    """A trial's settings. The draws depend on ``base.seed`` alone, so twins match.

    Any other option that ``base`` was given stays as it is.
    """
    options, names = every_option() | base.options, searched_settings(base)
    shared, drawn = np.random.default_rng([base.seed, trial]), {}
    for name in dict.fromkeys([*_FIRST, *names]):
        own = [base.seed, trial, zlib.crc32(name.encode())]
        if next_value := options[name].draw:
            drawn[name] = next_value(shared if name in _FIRST else np.random.default_rng(own))
    drawn["lr"] /= RECIPES[base.recipe].rates[base.optimiser].search_divisor
    return base.replace(
        **{name: drawn[name] for name in names if name == "seed" or name not in base.given}
    )


def searched_settings(settings: Settings) -> list[str]:
    """The options of this model and of training that a search draws."""
    names = [name for name, option in settings.options.items() if option.draw]
    return [name for name in dict.fromkeys([*_FIRST, *names]) if name in names]


# Seeds that no search draws, so that a repeat is never the run that won the search.
FIRST_FRESH_SEED = 1001


def fresh_seeds(settings: Settings, count: int) -> list[Settings]:
    """The same settings, to be trained again."""
    return [settings.replace(seed=FIRST_FRESH_SEED + i) for i in range(count)]
