"""A mistake in a user's own model, told without a traceback through the compiler."""

from collections.abc import Iterator
from contextlib import contextmanager
from traceback import extract_tb

from theano_cwrnn.errors import UserError
from theano_cwrnn.network import Network


@contextmanager
def blaming_own_model(network: Network) -> Iterator[None]:
    """Most such mistakes are in the names and shapes of arrays, so the message lists those."""
    definition = network.settings.definition
    try:
        yield
    except (AssertionError, LookupError, NameError, AttributeError, TypeError, ValueError) as error:
        if not definition.source_digest:
            raise
        file = definition.compose.__code__.co_filename
        lines = [
            f", line {f.lineno}" for f in extract_tb(error.__traceback__) if f.filename == file
        ]
        first_line = str(error).strip().partition("\n")[0]
        arrays = ", ".join(f"{name} {each.shape}" for name, each in network.parameters.items())
        raise UserError(
            f"{file}{''.join(lines[-1:])}: {network.settings.model} fails with "
            f"{type(error).__name__}: {first_line}\nIts arrays are {arrays}.\n"
            "Check their names and shapes. Tagger.train in Python gives the whole traceback."
        ) from error
