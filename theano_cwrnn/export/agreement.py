"""The check that an exported package answers as its tagger does."""

import json
import os
import random
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from theano_cwrnn.corpus import UNKNOWN, Vocabulary
from theano_cwrnn.errors import UserError
from theano_cwrnn.inference.answering import answers, as_json
from theano_cwrnn.tagger import Tagger

TOLERANCE = 1e-4
MADE_UP, LONGEST_MADE_UP, TURNS = 300, 30, 5
ODD_WORDS = ("Apollo-13", "1234567", "Zürich", "タワー", "uh", ",")


def made_up_lines(vocabulary: Vocabulary) -> list[str]:
    """A model keeps no sentences, so these are of its words and its listed values."""
    rng, known = random.Random(0), [word for word in vocabulary.words if word != UNKNOWN] or ["a"]
    groups = vocabulary.gazetteer.groups if vocabulary.gazetteer else ()
    listed = [value for group in groups for value in group.decode().split("\n")] or known

    def word() -> str:
        own = rng.choice(known)
        odd = [own.title(), own.upper(), f"{own}q", rng.choice(listed), rng.choice(ODD_WORDS)]
        return own if rng.random() < 0.5 else rng.choice(odd)

    lengths = (1 + i % LONGEST_MADE_UP for i in range(MADE_UP))
    return [" ".join(word() for _ in range(length)) for length in lengths]


def check_agreement(folder: Path, name: str, tagger: Tagger, texts: Sequence[str]) -> float:
    """Run the package as its users will. Gives the largest difference between confidences."""
    lines = [" ".join(text.replace("\ufeff", "").split()) for text in texts]
    if dialogues := bool(tagger.vocabulary.history):
        lines = list(_as_dialogues(lines))
    command = [sys.executable, "-B", "-m", name, *["--dialogues"] * dialogues]
    typed = "".join(f"{line}\n" for line in lines).encode()
    environment = os.environ | {"PYTHONPATH": str(folder.resolve())}
    done = subprocess.run(command, input=typed, capture_output=True, cwd=folder, env=environment)
    if done.returncode:
        raise UserError(f"The package fails, and is not kept.\n{done.stderr.decode()}")
    (ours,), largest = answers(tagger, [lines], 0, dialogues=dialogues), 0.0
    for own, printed in zip(ours, done.stdout.splitlines(), strict=True):
        (a, of_a), (b, of_b) = (_parted(json.loads(each)) for each in (as_json(own), printed))
        differences = [abs(x - y) for x, y in zip(of_a, of_b, strict=False)]
        if a != b or not all(difference <= TOLERANCE for difference in differences):
            raise UserError(
                f"The package is not kept, as it does not answer as the model does.\n"
                f"The model:   {as_json(own)}\nThe package: {printed.decode()}"
            )
        largest = max([largest, *differences])
    return largest


def _as_dialogues(lines: Sequence[str]) -> Iterator[str]:
    """Each line is the next one's prompt."""
    for i, line in enumerate(lines):
        yield from ["", line] if i % TURNS == 0 else [f"{lines[i - 1]}\t{line}"]


def _parted(answer: dict[str, Any]) -> tuple[dict[str, Any], list[float]]:
    """What must be equal, and the confidences."""
    confidences = [span.pop("confidence") for span in answer["spans"]]
    return answer, [answer.pop("intent_confidence") or 0, *confidences]
