"""What every reader produces."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import repeat
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Turn:
    """An utterance's place in a dialogue."""

    dialogue: str
    number: int  # rises through the dialogue
    prompt: tuple[str, ...] = ()  # what the system said just before, as words


@dataclass(frozen=True, slots=True)
class Sentence:
    """Words with a label each. One read from a text file remembers where its first word was."""

    words: tuple[str, ...]
    labels: tuple[str, ...]
    file: Path | None = field(default=None, compare=False)
    line: int | None = field(default=None, compare=False)
    intent: str | None = None
    turn: Turn | None = None
    classes: tuple[str | None, ...] | None = None  # each word's class, where the file has them
    # The places of words that were written as one with the word before, as in "account4471".
    glued: tuple[int, ...] = field(default=(), compare=False)
    # Each span's canonical value or None, if the file gives any.
    span_values: tuple[str | None, ...] = field(default=(), compare=False)
    transcript: "Sentence | None" = None  # what was said, if the words are a speech recogniser's

    def __post_init__(self) -> None:
        if len(self.words) != len(self.labels):
            raise ValueError(f"{len(self.words)} words cannot take {len(self.labels)} labels")

    @property
    def has_slots(self) -> bool:
        return any(label != "O" for label in self.labels)

    @property
    def said(self) -> "Sentence":
        """Its transcript, or else itself."""
        return self.transcript or self

    def apart(self, source: str) -> "Sentence":
        """With its dialogue named after its source, as two may each number theirs from one."""
        if not (turn := self.turn):
            return self
        turn = replace(turn, dialogue=f"{source}/{turn.dialogue}")
        return replace(
            self, turn=turn, transcript=self.transcript and self.transcript.apart(source)
        )


def are_strings(values: object) -> bool:
    """Whether this is a list of strings, or the like."""
    listed = values if isinstance(values, Iterable) and not isinstance(values, str) else [None]
    return all(map(isinstance, listed, repeat(str)))
