"""One run of a study, and how it turned out."""

import hashlib
import json
from dataclasses import dataclass, replace
from functools import cached_property

from theano_cwrnn import __version__
from theano_cwrnn.corpus import Corpus
from theano_cwrnn.errors import DivergedError
from theano_cwrnn.settings import Settings
from theano_cwrnn.study.records import Record
from theano_cwrnn.versions import LIBRARY


@dataclass(frozen=True)
class Trial:
    """It carries its corpus, so a worker needs no files."""

    corpus: Corpus
    settings: Settings

    @cached_property
    def name(self) -> str:
        """Changes with anything that could change the result."""
        causes = [self.settings.to_dict(), self.corpus.fingerprint, LIBRARY, __version__]
        digest = hashlib.sha256(json.dumps(causes).encode()).hexdigest()[:12]
        return f"{self.settings.model}-seed{self.settings.seed}-{digest}"

    def failed(self, error: BaseException) -> "Outcome":
        """The outcome, had it raised this."""
        blank = Record(self.settings, self.corpus.title, LIBRARY)
        if isinstance(error, DivergedError):
            return Outcome(replace(blank, status="diverged", problem=str(error)))
        return Outcome(replace(blank, status="crashed", problem=f"{type(error).__name__}: {error}"))


@dataclass(frozen=True)
class Outcome:
    """A record, and the test predictions in conlleval's format."""

    record: Record
    predictions: str = ""
