"""Libraries that only some options need."""

from importlib.util import find_spec

from theano_cwrnn.errors import UserError


def require(module: str, extra: str, option: str) -> None:
    """Refuse an option whose library is not installed."""
    if find_spec(module) is None:
        raise UserError(f"{option} needs the {extra} extra. {how_to_install(extra)}")


def how_to_install(extra: str) -> str:
    return f"In the checkout, run: pip install '.[{extra}]'"
