"""Where a network can be trained."""

from importlib.metadata import version

from theano_cwrnn.errors import UserError
from theano_cwrnn.extras import require
from theano_cwrnn.versions import IS_THEANO, LIBRARY

CPU = "cpu"  # the default path, with no JAX
EXTRAS = {"gpu": "gpu", "jax-cpu": "jax"}


def device_named(name: str) -> str:
    """The device that a user means, once its library is known to be installed."""
    device = name.lower()
    if device == CPU:
        return device
    if device not in EXTRAS:
        raise UserError(f"The device is {name!r}, but must be one of {CPU}, {', '.join(EXTRAS)}.")
    if IS_THEANO:
        raise UserError(
            f"The device {device} needs PyTensor, on Python 3.11 or later. "
            "Theano 1.0.5's own GPU backend predates current CUDA."
        )
    require("jax", EXTRAS[device], f"The device {device}")
    return device


def library_on(device: str) -> str:
    """What does the arithmetic. Each rounds in its own way, so their runs are kept apart."""
    return LIBRARY if device == CPU else f"{LIBRARY} and JAX {version('jax')} ({device})"
