"""What every reader produces."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Sentence:
    """Words with a label each. One read from a text file remembers where its first word was."""

    words: tuple[str, ...]
    labels: tuple[str, ...]
    file: Path | None = field(default=None, compare=False)
    line: int | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        if len(self.words) != len(self.labels):
            raise ValueError(f"{len(self.words)} words cannot take {len(self.labels)} labels")
