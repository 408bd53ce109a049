"""The lists and synonyms that a reader meets among its sentences."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from conlleval import spans
from theano_cwrnn.corpus.text_files import counted, excerpt
from theano_cwrnn.corpus.tokens import composed
from theano_cwrnn.corpus.values.known import ANY_SLOT, KnownValues, synonym_key

LONGEST_VALUE = 1000  # characters


class ValueNotes:
    """A reader adds to it, and `known` has the result."""

    def __init__(self) -> None:
        self._lists = defaultdict[str, dict[str, None]](dict)
        self._slots_of = defaultdict[str, set[str]](set)
        self._synonyms: dict[tuple[str, str], tuple[str, str]] = {}  # by slot and key
        self._torn: dict[tuple[str, str], str] = {}
        self._unusable = 0

    def add_list(self, name: str, values: Iterable[object]) -> None:
        if (kept := list(filter(None, map(self._text, values)))) and (name := self._text(name)):
            self._lists[name].update(dict.fromkeys(kept))

    def add_synonyms(self, value: object, texts: Iterable[object], slot: str = ANY_SLOT) -> None:
        """A text that is given two values keeps neither, as only its context could choose."""
        if not (value := self._text(value)):
            return
        for text in filter(None, map(self._text, texts)):
            key = slot, synonym_key(text)
            if text != value and self._synonyms.setdefault(key, (text, value))[1] != value:
                self._torn[key] = text

    def of_spans(
        self, typed: Sequence[object], words: Sequence[str], labels: Sequence[str]
    ) -> tuple[str | None, ...]:
        """A sentence's own values, one for each span. Each is also a synonym for its slot."""
        if all(value is None for value in typed):
            return ()
        if len(found := spans(labels)) != len(typed):  # as when a span was marked twice
            self._unusable += len(typed) - list(typed).count(None)
            return ()
        values = tuple(self._text(value) or None for value in typed)
        for span, value in zip(found, values, strict=True):
            self.add_synonyms(value, [" ".join(words[span.start : span.end])], span.type)
        return values

    def add_entity(self, name: str, entries: Iterable[object]) -> None:
        """Values with their synonyms, as Snips and Dialogflow list them."""
        for entry in entries:
            match entry:
                case {"value": value, "synonyms": list(texts)}:
                    self.add_list(name, [value])
                    self.add_synonyms(value, texts)
                case {"value": value}:
                    self.add_list(name, [value])
                case _:
                    self._unusable += 1

    def takes(self, slot: str, entity: str) -> None:
        """Note that a slot takes the values of the list of that name."""
        self._slots_of[entity].add(slot)

    def known(self) -> KnownValues:
        synonyms = defaultdict[str, dict[str, str]](dict)
        for key, (text, value) in self._synonyms.items():
            if key not in self._torn:
                synonyms[key[0]][text] = value
        lists = (
            KnownValues({slot: list(values)})
            for name, values in self._lists.items()
            for slot in sorted(self._slots_of[name]) or [name]
        )
        return KnownValues(KnownValues.joined(lists).lists, dict(synonyms))

    def remarks(self) -> Iterator[str]:
        if self._torn:
            first, count = next(iter(self._torn.values())), counted(len(self._torn), "synonym")
            yield f"tagging ignores {count} with more than one value, such as {excerpt(first)}."
        if self._unusable:
            count = counted(self._unusable, "value")
            yield f"passed over {count}. Give text, of {LONGEST_VALUE:,} characters at most."

    def _text(self, typed: object) -> str:
        if type(typed) in (str, int, float) and len(text := str(typed).strip()) <= LONGEST_VALUE:
            with suppress(UnicodeEncodeError):  # half a character
                return composed(text.encode().decode())
        self._unusable += typed is not None
        return ""
