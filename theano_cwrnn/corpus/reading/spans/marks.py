"""Read JSON's marks as spans, however the tool that made them names and counts things."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from itertools import islice
from operator import itemgetter
from typing import Any

from theano_cwrnn.corpus.reading.collector import Collector
from theano_cwrnn.corpus.reading.spans.labelling import Span, with_role
from theano_cwrnn.corpus.reading.spans.offsets import Offsets, from_utf16, proven_unit, units_differ
from theano_cwrnn.corpus.text_files import excerpt

MarkedText = tuple[str, list[Any]]
START = ("start", "start_offset", "start_char", "begin")
END = ("end", "end_offset", "end_char", "exclusive_end")
SLOT = (
    "slot", "label", "labels", "entity", "type", "tag",
    "slot_name", "entity_type", "entity_group", "category", "class", "name",
)  # fmt: skip
NEVER_SLOT = ("id", "text", "value", "role", "answer", *START, *END)
FEW_SLOTS = 2  # that may be called as their words are, in a small file
DECLINED = ("reject", "ignore")  # Prodigy's answers
SAMPLE_MARKS = 200
SPAN_SHAPE = 'Write [start, end, slot], or call its fields "start", "end" and "label".'
MALFORMED = (AttributeError, KeyError, TypeError, ValueError)


def is_declined(value: dict[str, Any], noun: str, found: Collector) -> bool:
    """Whether the annotator turned this record or span down. If so, it is counted."""
    if declined := value.get("answer") in DECLINED:
        found.pass_over(noun, 'marked "reject" or "ignore"')
    return declined


class MarkReader:
    """`reread` goes through the file again, which settles what one mark leaves open."""

    def __init__(
        self, found: Collector, reread: Callable[[Collector], Iterable[MarkedText]]
    ) -> None:
        self._found, self._reread = found, reread
        self._parts_of, self._slot_key = cache(self._find_parts), cache(self._find_slot_key)

    def read(self, text: str, marks: list[Any]) -> tuple[list[Span], list[object]]:
        """From ``[start, end, slot]``, or from objects with those fields under usual names.

        If any has a ``value`` other than its text, the values follow, in the order of the text.
        """
        spans, values = [], dict[Span, object]()
        for mark in marks:
            if type(mark) is dict and "answer" in mark and is_declined(mark, "span", self._found):
                continue
            spans.append(span := self._span(mark, text))
            # Its own text shows that this is a slip of the mouse, and not a wrong offset.
            if type(mark) is dict and "text" in mark and text[span[0] : span[1]].isspace():
                self._found.mend("dropped a span that marks only a space")
                spans.pop()
            elif type(mark) is dict and "value" in mark:
                value, marked = mark["value"], text[span[0] : span[1]]
                values |= {} if type(value) is str and same_words(value, marked) else {span: value}
        return spans, list(map(values.get, sorted(set(spans)))) if values else []

    def _span(self, mark: Any, text: str) -> Span:
        try:
            start, end, slot = self._parts_of(tuple(mark))(mark) if type(mark) is dict else mark
            if type(start) is not int or type(end) is not int:
                start, end = _whole(start), _whole(end)
            if type(slot) is not str or self._found.reading.label_names:
                slot = self._slot_name(slot)
            slot = slot.strip()
        except MALFORMED:
            message = f"{excerpt(mark)} is not a span. {SPAN_SHAPE}"
            raise self._found.bad(message) from None
        if not text.isascii() and units_differ(text, end) and self._unit == "utf-16":
            start, end = from_utf16(text, start, end)
        if type(mark) is not dict:
            return start, end, slot
        said = mark.get("text")
        # A value may be a synonym, but not one that takes in just the next letter.
        if "value" in mark and text[end : end + 1].isalnum() and said is None:
            said = mark["value"] if mark["value"] == text[start : end + 1] else None
        if type(said) is str and not same_words(said, text[start:end]):
            raise self._found.bad(
                f"the span from {start} to {end} is {excerpt(text[start:end])}, not "
                f"{excerpt(said)}. Count characters from 0, and end one past the last."
            )
        return start, end, with_role(slot, mark["role"]) if "role" in mark else slot

    def _slot_name(self, label: Any) -> Any:
        """Label Studio lists a span's labels, and doccano once numbered them."""
        if type(label) is list and len(label) != 1:
            raise self._found.bad(f"a span has the labels {excerpt(label)}. Give it one.")
        label = label[0] if type(label) is list else label
        name = self._found.reading.numbered_labels.get(str(label), label)
        if type(name) is int:
            raise self._found.bad(
                f"a span's label is the number {name}. Name each number, as in "
                f"--label-names {name}=city,{name + 1}=date."
            )
        return name

    @cached_property
    def _unit(self) -> str:
        again = self._found.blank()
        texts = (
            (text, [offsets for mark in marks for offsets in _offsets(mark)])
            for text, marks in self._reread(again)
            if units_differ(text, len(text))
        )
        return again.reading.offsets or proven_unit(texts, again)

    def _find_parts(self, keys: tuple[str, ...]) -> Callable[[Any], Any]:
        rivals = tuple(key for key in SLOT if key in keys) or SLOT[:1]
        return itemgetter(*_edge_keys(keys), self._slot_key(rivals))

    def _find_slot_key(self, rivals: tuple[str, ...]) -> str:
        """Some tools call the slot "entity", and others give that name to the marked words."""
        texts = self._reread(self._found.blank())
        alike = (
            (mark, mentions(text, *offsets[:2]))
            for text, marks in texts
            for mark in marks
            if type(mark) is dict and mark.keys() >= set(rivals)
            for offsets in _offsets(mark)
        )
        sample = list(islice(alike, SAMPLE_MARKS))
        shares = {key: _mention_share(key, sample) for key in rivals}
        best = next(
            (key for key in rivals if shares[key] < 0.5), min(rivals, key=shares.__getitem__)
        )
        if shares[best] > 0.5 and best != "slot":
            names = {str(mark[best]) for mark, _ in sample}
            fields = {key for mark, _ in sample for key in mark if type(mark[key]) is str}
            unread = (
                key for key in fields.difference(NEVER_SLOT) if _mention_share(key, sample) < 0.5
            )
            if len(names) > FEW_SLOTS or any(unread):
                raise self._found.problem(
                    f"the spans' {excerpt(best)} repeats the marked words, as in "
                    f'{excerpt(sample[0][0][best])}. Put the name of each slot in a field "slot".'
                )
        return best


@lru_cache
def _edge_keys(keys: tuple[str, ...]) -> list[str]:
    return [next((key for key in names if key in keys), names[0]) for names in (START, END)]


def _whole(number: object) -> int:
    return int(str(number).removesuffix(".0"))


def _offsets(mark: Any) -> Iterator[Offsets]:
    """Nothing for a malformed mark, which is refused when its turn comes."""
    with suppress(*MALFORMED):
        if type(mark) is dict:
            start, end = (_whole(mark[key]) for key in _edge_keys(tuple(mark)))
            yield Offsets(start, end, list(mark.values()))
        elif type(mark) is list:
            start, end, _ = mark
            yield Offsets(_whole(start), _whole(end))


def same_words(said: str, marked: str) -> bool:
    """A browser squeezes the spaces of what it copies, and Label Studio spells out a line break."""
    return said == marked or _squeezed(said) == _squeezed(marked)


def _squeezed(text: str) -> str:
    return "".join(text.replace("\\n", "").split())


def mentions(text: str, start: int, end: int) -> tuple[str, str]:
    """The marked words, if the offsets count characters and if they count UTF-16 units."""
    return text[start:end], text[slice(*from_utf16(text, start, end))]


def _mention_share(key: str, sample: list[tuple[Any, tuple[str, str]]]) -> float:
    """How much of a field repeats the marked words. A value also seen on others is a slot."""
    pairs = {(str(mark.get(key)), said) for mark, said in sample}
    slots = {value for value, said in pairs if not any(_repeats(value, words) for words in said)}
    return sum(value not in slots for value, _ in pairs) / max(len(pairs), 1)


def _repeats(value: str, mention: str) -> bool:
    """As "faro" and "Faro, Portugal" repeat "Faro"."""
    whole, part = (re.findall(r"\w+|[^\w\s]", text.casefold()) for text in (value, mention))
    return bool(part) and (
        set(part) <= set(whole) or "".join(part) == "".join(whole).replace("_", "")
    )
