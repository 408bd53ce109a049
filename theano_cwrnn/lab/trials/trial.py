"""One run of a study, and how it turned out."""

import hashlib
import json
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from theano_cwrnn.backend.devices import CPU, library_on
from theano_cwrnn.corpus import Corpus
from theano_cwrnn.corpus.splits import Split
from theano_cwrnn.errors import DivergedError
from theano_cwrnn.inference.evaluation import Score
from theano_cwrnn.lab.trials.records import Record
from theano_cwrnn.settings import Settings
from theano_cwrnn.training.sources import fingerprint
from theano_cwrnn.versions import commit


@dataclass(frozen=True)
class Trial:
    """It carries its data, so a worker needs no files.

    ``vectors`` start the embeddings of their words. ``other_tests`` are named test sets, such as a
    perturbed one, on which the chosen epoch is scored too.
    """

    corpus: Corpus
    settings: Settings
    device: str = CPU
    vectors: Mapping[str, NDArray[np.float32]] = field(
        default_factory=dict, compare=False, repr=False
    )
    other_tests: Mapping[str, Split] = field(default_factory=dict, hash=False, repr=False)

    @cached_property
    def data_fingerprint(self) -> str:
        """The corpus's, joined by those of the vectors and other tests if there are any."""
        parts = [self.corpus.fingerprint]
        if self.vectors:
            parts.append(fingerprint({word: self.vectors[word] for word in sorted(self.vectors)}))
        for name, test in sorted(self.other_tests.items()):
            parts += [name, replace(self.corpus, train=(), valid=(), test=test).fingerprint]
        return "-".join(parts)

    @cached_property
    def name(self) -> str:
        """Changes with anything that could change the result."""
        causes = [self.settings.identity(), self.data_fingerprint, library_on(self.device)]
        digest = hashlib.sha256(json.dumps(causes).encode()).hexdigest()[:12]
        return f"{self.settings.model}-seed{self.settings.seed}-{digest}"

    def blank_record(self) -> Record:
        """What is known before training."""
        corpus, library = self.corpus, library_on(self.device)
        known = self.settings, corpus.title, library, corpus.name, corpus.fold, commit()
        return Record(*known, device=self.device)

    def failed(self, error: BaseException) -> "Outcome":
        """The outcome, had it raised this."""
        blank = self.blank_record()
        if isinstance(error, DivergedError):
            return Outcome(replace(blank, status="diverged", problem=str(error)))
        problem = f"{type(error).__name__}: {error}"
        for frame in traceback.extract_tb(error.__traceback__)[-1:]:
            problem += f" ({Path(frame.filename).name}, line {frame.lineno})"
        return Outcome(replace(blank, status="crashed", problem=problem))


@dataclass(frozen=True)
class Outcome:
    """A record, and the test predictions in conlleval's format."""

    record: Record
    predictions: str = ""


def other_f1s(tests: Mapping[str, Split], score: Callable[[Split], Score]) -> dict[str, float]:
    """By the test's name. A speech recogniser's output has a second F1."""
    found = {}
    for name, own in ((name, score(test)) for name, test in tests.items()):
        found[name] = own.f1
        if own.exact_value_f1 is not None:
            found[exact_values_of(name)] = own.exact_value_f1
    return found


def exact_values_of(test: str) -> str:
    return f"{test}, exact values"
