"""Read Schema-Guided Dialogue: the user's turns, each with the system's words before it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from theano_cwrnn.corpus.sentence import Sentence, Turn
from theano_cwrnn.corpus.tokens import tokenise


def user_turns(dialogue: dict[str, Any], path: Path) -> Iterator[Sentence]:
    """They have no intent: the files give the dialogue's goal so far, not the utterance's."""
    prompt: tuple[str, ...] = ()
    number = 0
    for turn in dialogue["turns"]:
        words, bounds = tokenise(turn["utterance"])
        if turn["speaker"] != "USER":
            prompt = words
            continue
        labels = ["O"] * len(words)
        for span in (span for frame in turn["frames"] for span in frame["slots"]):
            for i, (start, end) in enumerate(bounds):
                if span["start"] <= start and end <= span["exclusive_end"]:
                    labels[i] = f"{'B' if start == span['start'] else 'I'}-{span['slot']}"
        place = Turn(dialogue["dialogue_id"], number, prompt)
        yield Sentence(words, tuple(labels), path, turn=place)
        number += 1
