"""The sentences that two taggings answer differently."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from theano_cwrnn.inference.tagged import chunks
from theano_cwrnn.lab.statistics.taggings import Tagging


class Change(NamedTuple):
    """Each text has its spans marked, and any intent after an arrow. ``right`` is a, b or None."""

    sentence: int  # from 1
    gold: str
    a: str
    b: str
    right: str | None


def changes(a: Tagging, b: Tagging) -> Iterator[Change]:
    """Intents count only where the data and both sides have them."""
    for i, (ours, theirs) in enumerate(zip(a.sentences, b.sentences, strict=True)):
        intents = (*a.intents[i], b.intents[i][1]) if a.intents and b.intents else (None,) * 3
        rows = ours.gold, ours.predicted, theirs.predicted
        gold, first, second = (
            _marked(
                ours.words if any(ours.words) else theirs.words,
                labels,
                intent if all(intents) else None,
            )
            for labels, intent in zip(rows, intents, strict=True)
        )
        if first != second:
            yield Change(i + 1, gold, first, second, {first: "a", second: "b"}.get(gold))


def _marked(words: Sequence[str], labels: Sequence[str], intent: str | None) -> str:
    shown = [word or "_" for word in words]  # a file of two columns has no words
    for slot, start, end in chunks(labels):
        shown[start] = f"[{shown[start]}"
        shown[end - 1] += f"]({slot})"
    return " ".join([*shown, *(["->", intent] if intent else [])])
