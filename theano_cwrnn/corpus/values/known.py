"""Lists of values and synonyms, as files give them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from theano_cwrnn.corpus.tokens import composed
from theano_cwrnn.corpus.values.gazetteer import listing_key

ANY_SLOT = ""


@dataclass(frozen=True)
class KnownValues:
    """``lists`` are by their own names. ``synonyms`` map a slot and a text to a canonical value."""

    lists: Mapping[str, Sequence[str]] = field(default_factory=dict)
    synonyms: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.lists or self.synonyms)

    @classmethod
    def joined(cls, parts: Iterable["KnownValues"]) -> "KnownValues":
        """Lists of one name become one. Where synonyms disagree, the later part wins."""
        lists: dict[str, dict[str, None]] = {}
        synonyms: dict[str, dict[str, str]] = {}
        for part in parts:
            for name, values in part.lists.items():
                lists.setdefault(name, {}).update(dict.fromkeys(values))
            for slot, table in part.synonyms.items():
                synonyms.setdefault(slot, {}).update(table)
        return cls({name: list(values) for name, values in lists.items()}, synonyms)

    def canonical(self, slot: str, text: str) -> str:
        """The value that a span stands for: that of a synonym, or else its own text."""
        own, shared = self._values.get(slot, {}), self._values.get(ANY_SLOT, {})
        return own.get(key := synonym_key(text)) or shared.get(key, text)

    @property
    def shared_synonyms(self) -> dict[str, list[str]]:
        """Those that hold for any slot, by their value."""
        grouped: dict[str, list[str]] = {}
        for text, value in self.synonyms.get(ANY_SLOT, {}).items():
            grouped.setdefault(value, []).append(text)
        return grouped

    @cached_property
    def listing_keys(self) -> dict[str, set[str]]:
        """Those of each list's values."""
        return {name: set(map(listing_key, values)) for name, values in self.lists.items()}

    @cached_property
    def _values(self) -> dict[str, dict[str, str]]:
        """A canonical value is also its own synonym, in whatever case it is typed."""
        return {
            slot: {synonym_key(value): value for value in table.values()}
            | {synonym_key(text): value for text, value in table.items()}
            for slot, table in self.synonyms.items()
        }


def synonym_key(text: str) -> str:
    """Case and spaces do not tell synonyms apart. Signs do, as in C and C++."""
    return "".join(composed(text).casefold().split())
