"""What the commands that train say of pretrained vectors and lists."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from theano_cwrnn.cli.display import warn, working
from theano_cwrnn.errors import UserError
from theano_cwrnn.training.sources import Prepared, Sources


def reading_sources(sources: Sources) -> AbstractContextManager[None]:
    """Vectors take long enough to need a notice."""
    slow = sources.pretrained or sources.vectors
    return working(f"Reading {slow}.") if slow else nullcontext()


def announce(prepared: Prepared, chosen: Mapping[str, Any]) -> None:
    """Or refuse a setting that the vectors have overruled."""
    if prepared.embeddings and chosen.get("embedding", size := prepared.settings.embedding) != size:
        raise UserError(f"These vectors have {size} numbers. Leave out --embedding.")
    warn(prepared.remarks)
