"""Which slots a list of values is for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

from conlleval import spans
from theano_cwrnn.corpus.sentence import Sentence
from theano_cwrnn.corpus.text_files import counted, excerpt
from theano_cwrnn.corpus.values.gazetteer import listing_key
from theano_cwrnn.corpus.values.known import KnownValues

FEWEST_SHARED = 2


@dataclass(frozen=True)
class SlotList:
    """A list, and the slots that take its values. They may be none."""

    name: str
    values: Sequence[str]
    slots: Sequence[str]
    keys: Set[str]  # the values' `listing_key`

    def __str__(self) -> str:
        subject = f"The list {excerpt(self.name)}, of {counted(len(self.values), 'value')},"
        if self.slots:
            return f"{subject} is used for {', '.join(self.slots)}."
        return f"{subject} is not used, as no slot has its name or its values. Name it after one."


def lists_for_slots(known: KnownValues, train: Sequence[Sentence]) -> list[SlotList]:
    """Each list, with the slots that it is for.

    The synonyms of a value count as listed wherever the value, or one of them, is found.
    """
    if not known:
        return []
    seen = defaultdict[str, set[str]](set)
    for sentence in train:
        for span in spans(sentence.labels):
            seen[span.type].add(listing_key(" ".join(sentence.words[span.start : span.end])))
    synonyms = [[value, *texts] for value, texts in known.shared_synonyms.items()]
    found = []
    for name, values in known.lists.items():
        keys = known.listing_keys[name]
        slots = _slots_for(name, keys, seen)
        near = list(_near(synonyms, keys))
        values = list(dict.fromkeys([*values, *near]))
        found.append(SlotList(name, values, slots, keys.union(map(listing_key, near))))
    for slot in sorted(seen.keys() - {slot for each in found for slot in each.slots}):
        if values := list(_near(synonyms, seen[slot])):
            found.append(
                SlotList(f"synonyms in {slot}", values, [slot], set(map(listing_key, values)))
            )
    return found


def is_named(slot: str, name: str) -> bool:
    """The list "Cities" is named for city, and for Rasa's city.to and ATIS's toloc.city."""
    return not _singulars(name).isdisjoint([_plain(slot), *_plain(slot).split(".")])


def _slots_for(name: str, keys: Set[str], seen: Mapping[str, set[str]]) -> list[str]:
    """An ending is weaker evidence: "city" is for to_city, but "name" may not be for song_name."""
    named = {slot for slot in seen if is_named(slot, name)}
    endings = tuple(f"_{singular}" for singular in _singulars(name))

    def takes(slot: str) -> bool:
        shared = len(keys & seen[slot])
        by_ending = _plain(slot).endswith(endings) and (shared > 0 or not named)
        return slot in named or by_ending or shared >= max(len(seen[slot]) / 2, FEWEST_SHARED)

    return sorted(filter(takes, seen))


def _singulars(name: str) -> set[str]:
    return {name := _plain(name), name.removesuffix("s"), re.sub("ies$", "y", name)}


def _plain(name: str) -> str:
    return re.sub("[ -]", "_", name.casefold())


def _near(synonyms: list[list[str]], keys: set[str]) -> Iterator[str]:
    for texts in synonyms:
        if not keys.isdisjoint(map(listing_key, texts)):
            yield from texts
