"""Answering lines as they arrive, as ``cwrnn tag`` and an exported package both do."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from theano_cwrnn.inference.predictor import Predictor
from theano_cwrnn.inference.tagged import Tagged

DIALOGUES = "Lines are turns, and an empty one ends a dialogue. A prompt and a tab may come first."
THRESHOLD = "Decline spans and intents of a lower confidence."
ENCODING = "That of the text. The output is UTF-8."

# These move a terminal's cursor, end a line for some readers, or reorder what follows them.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def answers(
    tagger: Predictor, batches: Iterable[list[str]], threshold: float, *, dialogues: bool
) -> Iterator[Iterable[Tagged]]:
    """Those of each batch of lines."""
    if not dialogues:
        yield from (tagger.tag_lines(batch, threshold=threshold) for batch in batches)
        return
    dialogue = tagger.dialogue(threshold=threshold)
    for batch in batches:
        tagged: list[Tagged] = []
        for is_break, lines in groupby(batch, key=lambda line: not line.strip()):
            if is_break:
                dialogue = tagger.dialogue(threshold=threshold)
            parted = (line.rpartition("\t") for line in lines)
            tagged += dialogue.tag_turns((text, prompt) for prompt, _, text in parted)
        yield tagged


def as_json(line: Tagged) -> str:
    """One object."""
    return harmless(_encode(line.as_dict()))


def harmless(text: str) -> str:
    """Controls are spelt as in JSON."""
    if text.isprintable():
        return text
    return _CONTROLS.sub(lambda control: json.dumps(control[0])[1:-1], text)
