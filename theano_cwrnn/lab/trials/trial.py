"""One run of a study, and how it turned out."""

import hashlib
import json
import traceback
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path

from theano_cwrnn.backend.devices import CPU, library_on
from theano_cwrnn.corpus import Corpus
from theano_cwrnn.errors import DivergedError
from theano_cwrnn.lab.trials.records import Record
from theano_cwrnn.settings import Settings
from theano_cwrnn.versions import commit

# Raise a recipe's number whenever the same settings come to train differently under it.
# A test of each recipe's recorded losses and scores insists.
REVISIONS = {"tuned": 3, "slides": 3, "thesis": 3, "literal": 3}


@dataclass(frozen=True)
class Trial:
    """It carries its corpus, so a worker needs no files."""

    corpus: Corpus
    settings: Settings
    device: str = CPU

    @cached_property
    def name(self) -> str:
        """Changes with anything that could change the result."""
        library = library_on(self.device)
        recipe = REVISIONS[self.settings.recipe], asdict(self.settings.read_as)
        causes = [self.settings.to_dict(), self.corpus.fingerprint, library, *recipe]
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
