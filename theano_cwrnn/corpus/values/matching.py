"""Which slots a list of values is for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from conlleval import spans
from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.corpus.text_files import counted, excerpt
from theano_cwrnn.corpus.values.gazetteer import listing_key
from theano_cwrnn.corpus.values.known import ANY_SLOT, KnownValues

FEWEST_SHARED = 2


@dataclass(frozen=True)
class SlotList:
    """A list, and the slots that take its values. They may be none."""

    name: str
    values: Sequence[str]
    slots: Sequence[str]

    def __str__(self) -> str:
        subject = f"The list {excerpt(self.name)}, of {counted(len(self.values), 'value')},"
        if self.slots:
            return f"{subject} is used for {', '.join(self.slots)}."
        return f"{subject} is not used, as no slot has its name or its values. Name it after one."


def lists_for_slots(known: KnownValues, train: Sequence[Sentence]) -> list[SlotList]:
    """A list is for the slots that bear its name, and those of whose values it has half.

    The synonyms of a value count as listed wherever the value, or one of them, is found.
    """
    if not known:
        return []
    seen = defaultdict[str, set[str]](set)
    for sentence in train:
        for span in spans(sentence.labels):
            seen[span.type].add(listing_key("".join(sentence.words[span.start : span.end])))
    synonyms = [[value, *texts] for value, texts in known.synonyms_by_value(ANY_SLOT).items()]
    found = []
    for name, values in known.lists.items():
        keys = set(map(listing_key, values))
        slots = [s for s in sorted(seen) if _is_named(s, name) or _has_half(keys, seen[s])]
        found.append(SlotList(name, list(dict.fromkeys([*values, *_near(synonyms, keys)])), slots))
    for slot in sorted(seen.keys() - {slot for each in found for slot in each.slots}):
        if values := list(_near(synonyms, seen[slot])):
            found.append(SlotList(f"synonyms in {slot}", values, [slot]))
    return found


def _is_named(slot: str, name: str) -> bool:
    """The list "cities" is for city, and for Rasa's city.destination and ATIS's toloc.city."""
    singulars = {name := name.casefold(), name.removesuffix("s"), f"{name.removesuffix('ies')}y"}
    return not singulars.isdisjoint([slot.casefold(), *slot.casefold().split(".")])


def _has_half(listed: set[str], seen: set[str]) -> bool:
    return len(listed & seen) >= max(len(seen) / 2, FEWEST_SHARED)


def _near(synonyms: list[list[str]], keys: set[str]) -> Iterator[str]:
    for texts in synonyms:
        if not keys.isdisjoint(map(listing_key, texts)):
            yield from texts
