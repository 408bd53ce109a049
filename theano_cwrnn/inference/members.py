"""The weights of an ensemble's members, kept in one mapping."""

from collections.abc import Sequence

from theano_cwrnn.inference.model_file import Weights


def stack(members: Sequence[Weights]) -> Weights:
    """The first member's names stay as they are, and the second's end in ``@1``."""
    return {
        f"{name}@{number}" if number else name: array
        for number, member in enumerate(members)
        for name, array in member.items()
    }


def unstack(weights: Weights) -> list[Weights]:
    """The inverse of `stack`. The arrays are not copied."""
    members: dict[int, Weights] = {}
    for key, array in weights.items():
        name, _, number = key.partition("@")
        members.setdefault(int(number or 0), {})[name] = array
    return [members[number] for number in sorted(members)]
