"""Counts, the percentages that follow from them, and how the script prints both."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

_LATEX_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    | {character: f"{{{character}}}" for character in "[*"}  # or the \\ before would take them
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


@dataclass(frozen=True)
class Counts:
    """Numbers of chunks. Precision, recall and F1 are in percent, and 0 where undefined."""

    correct: int
    predicted: int
    gold: int

    @property
    def precision(self) -> float:
        return _percent(self.correct, self.predicted)

    @property
    def recall(self) -> float:
        return _percent(self.correct, self.gold)

    @property
    def f1(self) -> float:
        # From the percentages, as in the script, so that ties round the same way.
        precision, recall = self.precision, self.recall
        return 2 * precision * recall / (precision + recall) if precision + recall else 0.0

    def as_dict(self) -> dict[str, Any]:
        names = ("f1", "precision", "recall", "correct", "predicted", "gold")
        return {name: getattr(self, name) for name in names}


@dataclass(frozen=True)
class Score(Counts):
    """Counts over all chunks, with token accuracy and the counts of each type."""

    tokens: int
    correct_tokens: int
    types: Mapping[str, Counts] = field(hash=False)

    @property
    def accuracy(self) -> float:
        return _percent(self.correct_tokens, self.tokens)

    def as_dict(self) -> dict[str, Any]:
        return {
            **super().as_dict(),
            "accuracy": self.accuracy,
            "tokens": self.tokens,
            "correct_tokens": self.correct_tokens,
            "types": {name: counts.as_dict() for name, counts in self.types.items()},
        }

    def report(self) -> str:
        """The text that conlleval.pl prints."""
        processed = f"processed {self.tokens} tokens with {self.gold} phrases"
        lines = [f"{processed}; found: {self.predicted} phrases; correct: {self.correct}."]
        if self.tokens:
            lines.append(f"accuracy: {self.accuracy:6.2f}%; {_text_figures(self)}")
        lines += [
            f"{_padding(name, 17)}{name}: {_text_figures(counts)}  {counts.predicted}"
            for name, counts in self._rows()
        ]
        return "\n".join(lines) + "\n"

    def latex(self) -> str:
        """The table rows that conlleval.pl -l prints, with the types' names escaped."""
        header = r"        & Precision &  Recall  & F$_{\beta=1} \\\hline"
        rows = "".join(
            "\n" + _latex_row(self._latex_name(name), counts) for name, counts in self._rows()
        )
        return f"{header}{rows}\\hline\n{_latex_row('Overall', self)}\\hline\n"

    def _rows(self) -> list[tuple[str, Counts]]:
        return list(self.types.items())

    def _latex_name(self, name: str) -> str:
        return name.translate(_LATEX_ESCAPES)


def as_bytes(name: str) -> bytes:
    """A type's name as it was in the file: the script sorts and pads bytes, not characters."""
    return name.encode(errors="surrogateescape")


def _percent(part: int, whole: int) -> float:
    return 100 * part / whole if whole else 0.0


def _padding(name: str, width: int) -> str:
    return " " * (width - len(as_bytes(name)))


def _text_figures(counts: Counts) -> str:
    return (
        f"precision: {counts.precision:6.2f}%; recall: {counts.recall:6.2f}%; FB1: {counts.f1:6.2f}"
    )


def _latex_row(name: str, counts: Counts) -> str:
    return (
        rf"{name}{_padding(name, 7)} &  {counts.precision:6.2f}\% & "
        rf"{counts.recall:6.2f}\% & {counts.f1:6.2f} \\"
    )
