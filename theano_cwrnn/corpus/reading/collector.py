"""The checks that every sentence passes, whichever format it was read from."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from theano_cwrnn.corpus.reading.bad_records import BadRecord, BadRecordError
from theano_cwrnn.corpus.reading.contents import Contents
from theano_cwrnn.corpus.reading.labels import LABEL, SLOT_NAME, are_unprefixed, respelled
from theano_cwrnn.corpus.reading.options import Reading
from theano_cwrnn.corpus.reading.roles import SPLITS, splits_named
from theano_cwrnn.corpus.reading.value_notes import ValueNotes
from theano_cwrnn.corpus.schemes import to_iob2
from theano_cwrnn.corpus.sentence import Sentence, Turn
from theano_cwrnn.corpus.text_files import MOST_NAMED, counted, excerpt
from theano_cwrnn.corpus.tokens import composed
from theano_cwrnn.errors import UserError

Item = TypeVar("Item")

NO_CLASS = {"", "_", "-", "o", "null", "none"}
DOCUMENT_MARK = "-DOCSTART-"
AS_INTENT = " For a whole sentence's label, give --columns text=COLUMN,intent=COLUMN."


class _Memo(dict[str, str]):
    """Faster than `functools.cache`, which matters once for every word."""

    def __init__(self, clean: Callable[[str], str]) -> None:
        self._clean = clean

    def __missing__(self, typed: str) -> str:
        return self.setdefault(typed, self._clean(typed))


class Collector:
    """Readers add sentences to one of these, and tell it the `line` that they have reached."""

    def __init__(self, path: Path, reading: Reading, *, unprefixed: bool = False) -> None:
        self.path, self.reading, self._unprefixed = path, reading, unprefixed
        self.line, self.record, self.sheet = 1, 0, ""  # 0 where there is no such number
        self.remarks: list[str] = []
        self.values = ValueNotes()
        self._unused: dict[str, dict[str, None]] = {}
        self._bad_records: list[BadRecord] = []
        self._passed_over = Counter[tuple[str, str]]()
        self._mended: dict[tuple[str, str], list[str]] = {}
        self._splits: dict[str, list[Sentence]] = {name: [] for name in SPLITS}
        self._last_turns: dict[tuple[str, str], int] = {}
        # Words repeat, so each is checked once and stored once.
        self._labels, self._doubtful_labels = _Memo(self._clean_label), set[str]()
        self.word = _Memo(self._clean_word).__getitem__
        self.label = self._labels.__getitem__
        self._split = _Memo(self._clean_split).__getitem__

    def blank(self) -> "Collector":
        """Another for the same file, with which to look ahead."""
        blank = Collector(self.path, self.reading)
        blank.sheet = self.sheet
        return blank

    def numbered(self, records: Iterable[Item]) -> Iterator[Item]:
        """Go through records that share a line, or have none, by their numbers."""
        self.line = self.line if self.line > 1 else 0
        for self.record, record in enumerate(records, start=1):
            yield record

    @property
    def position(self) -> str:
        """Such as "line 3", or "line 1, record 7"."""
        unit = f"sheet {excerpt(self.sheet)}, row" if self.sheet else "line"
        numbers = ((unit, self.line), ("record", self.record))
        return ", ".join(f"{name} {number}" for name, number in numbers if number)

    @property
    def place(self) -> str:
        return f"{self.path}, {self.position}"

    def at(self, message: str) -> str:
        return f"{self.place}: {message}"

    def problem(self, message: str) -> UserError:
        """An error here that stops the whole file."""
        return UserError(self.at(message))

    def bad(self, message: str) -> BadRecordError:
        """An error here that spoils one record. Its reader should `reject` it and go on."""
        return BadRecordError(self.at(message))

    def reject(self, error: BadRecordError) -> None:
        self._bad_records.append(BadRecord(str(error), error.cut_words))

    def pass_over(self, noun: str, why: str) -> None:
        """Count something that is left out, for a remark."""
        self._passed_over[noun, why] += 1

    def leave_unused(self, noun: str, names: Iterable[str]) -> None:
        """Name parts of the file that nothing reads, such as sections or fields, for a remark."""
        for name in names:
            self._unused.setdefault(noun, {})[name] = None

    def mend(self, what: str, advice: str = "") -> None:
        """Count something harmless that was put right here, for a remark."""
        self._mended.setdefault((what, advice), []).append(self.place)

    def is_label(self, typed: str) -> bool:
        return typed.strip() in self.reading.numbered_labels or bool(LABEL.fullmatch(typed.strip()))

    def is_outside(self, typed: str) -> bool:
        return self._named(typed).upper() == "O"

    @property
    def labels_lack_prefixes(self) -> bool:
        """Whether the records were refused only because this is not a file of B and I labels."""
        return are_unprefixed(set(map(self._named, self._doubtful_labels.union(self._labels))))

    def add(
        self,
        words: Sequence[str],
        labels: Sequence[str],
        *,
        intent: str = "",
        classes: Sequence[str] | None = None,
        dialogue: str = "",
        turn: str = "",
        prompt: Sequence[str] = (),
        split: str = "",
        glued: tuple[int, ...] = (),
        span_values: Sequence[object] = (),
        lines: Sequence[int] = (),  # of each word, if it has its own
    ) -> None:
        """Everything comes as typed. A sentence with neither words nor labels is passed over."""
        if len(labels) != len(words):
            whole = len(labels) == 1 and not self.is_label(labels[0])
            raise self._uneven(words, f"{len(labels)} labels", AS_INTENT if whole else "")
        if classes is not None and len(classes) != len(words):
            raise self._uneven(words, f"{len(classes)} classes")
        try:
            labels = tuple(map(self.label, labels))
        except BadRecordError:
            self._doubtful_labels.update(labels)
            raise
        if self._unprefixed:
            labels = to_iob2(labels)
        if "" in words and (kept := self._without_empty_words(words, labels)) is not None:
            first_line, dropped = self.line, min(set(range(len(words))).difference(kept))
            self.line = lines[dropped] if lines else first_line
            self.mend("dropped an empty word that is labelled O")
            self.line = first_line
            words, labels, glued = [words[i] for i in kept], tuple(labels[i] for i in kept), ()
            classes = classes and [classes[i] for i in kept]
        if not words or (len(words) == 1 and words[0] == DOCUMENT_MARK):
            return
        split = self._split(split)
        self._splits[split].append(
            Sentence(
                tuple(map(self.word, words)),
                labels,
                self.path,
                self.line,
                self.word(intent) if intent.strip() else None,
                self._turn(split, dialogue, turn.strip(), prompt) if dialogue.strip() else None,
                None if classes is None else tuple(map(self._class, classes)),
                glued,
                self.values.of_spans(span_values, words, labels) if span_values else (),
            )
        )

    def contents(self) -> Contents:
        """All that was added or rejected, which must be something."""
        splits = {name: tuple(found) for name, found in self._splits.items() if found}
        remarks = self.remarks + [
            f"{self.path}: passed over {counted(count, noun)} {why}."
            for (noun, why), count in self._passed_over.items()
        ]
        for (what, advice), (first, *others) in self._mended.items():
            more = f", here and in {counted(len(others), 'other place')}" if others else ""
            remarks.append(f"{first}: {what}{more}. {advice}".strip())
        remarks += (f"{self.path}: {remark}" for remark in self.values.remarks())
        for noun, names in self._unused.items():
            shown = ", ".join(map(excerpt, list(names)[:MOST_NAMED]))
            remarks.append(f"{self.path}: did not use {counted(len(names), noun)}: {shown}.")
        name, values = self.reading.format or "", self.values.known()
        if not (splits or self._bad_records or values):
            empty = f"{self.path} holds no sentences, when read as --format {name}."
            raise UserError(" ".join([empty, *remarks]))
        return Contents(name, splits, tuple(remarks), None, tuple(self._bad_records), values)

    def _without_empty_words(self, words: Sequence[str], labels: Sequence[str]) -> list[int] | None:
        """The places of the other words, unless leaving the empty ones out would change a span."""
        kept = [i for i, word in enumerate(words) if word or labels[i] != "O"]
        chunks = to_iob2(labels)
        if len(kept) == len(words) or to_iob2([labels[i] for i in kept]) != tuple(
            chunks[i] for i in kept
        ):
            return None
        return kept

    def _named(self, typed: str) -> str:
        return self.reading.numbered_labels.get(typed.strip(), typed.strip())

    def _uneven(self, words: Sequence[str], others: str, option: str = "") -> BadRecordError:
        return self.bad(
            f"there are {len(words)} words but {others}, in {excerpt(' '.join(words))}. "
            f"Give one to each word.{option}"
        )

    def _clean_word(self, typed: str) -> str:
        if not typed:
            raise self.bad("a word is empty. Fill it in, or remove it with its label.")
        try:
            typed.encode()
        except UnicodeEncodeError:
            raise self.bad(f"{excerpt(typed)} holds half a character. Mend it.") from None
        # An accent can be stored in two ways, which must not make two words.
        return composed(typed.strip() or typed)

    def _clean_label(self, typed: str) -> str:
        label = self._named(typed)
        if self._unprefixed and label.upper() != "O" and SLOT_NAME.fullmatch(label):
            return self._clean_word(f"I-{label}")
        if LABEL.fullmatch(label):
            return self._clean_word(label[0].upper() + label[1:])
        cause = f"{excerpt(label)} is not a label." if label else "a label is empty."
        if usual := respelled(label):
            raise self.bad(f"{cause} Put the prefix first, with a hyphen: {excerpt(usual)}.")
        option = (
            "If labels are numbered, list them in order from 0: --label-names O,B-name,I-name."
            if label.isdecimal()
            else "If the labels are in another column, name it with --columns label=COLUMN."
        )
        raise self.bad(
            f"{cause} Write the letter O outside a slot, B-name on its first word and I-name on "
            f"the rest. {option}{AS_INTENT}"
        )

    def _clean_split(self, typed: str) -> str:
        named = splits_named(typed) if typed.strip() else SPLITS[:1]
        if len(named) != 1:
            raise self.bad(f"the split is {excerpt(typed)}. Call it train, valid or test.")
        return named[0]

    def _class(self, typed: str) -> str | None:
        return None if typed.strip().lower() in NO_CLASS else self.word(typed)

    def _turn(self, split: str, dialogue: str, typed: str, prompt: Sequence[str]) -> Turn:
        dialogue = self.word(dialogue)
        if typed and not (typed.isdecimal() and len(typed) < 20):
            raise self.bad(f"the turn is {excerpt(typed)}. Give a whole number, or none.")
        last = self._last_turns.get((split, dialogue), -1)
        number = self._last_turns[split, dialogue] = int(typed) if typed else last + 1
        if number < last:
            raise self.bad(
                f"turn {number} of dialogue {excerpt(dialogue)} comes after turn {last}. "
                "Put each dialogue's turns in order."
            )
        return Turn(dialogue, number, tuple(map(self.word, prompt)))


def collect(read: Callable[[Collector], None], path: Path, reading: Reading) -> Contents:
    """Run a reader: twice if labels have no prefixes, which only the whole file shows."""
    read(found := Collector(path, reading))
    if found.labels_lack_prefixes:
        read(found := Collector(path, reading, unprefixed=True))
        found.remarks.append(f"{path}: labels have no prefixes, so each run of one is one span.")
    return found.contents()


def paired_words(text: str, count: int) -> list[str]:
    """Split a line at spaces. A no-break or wide space is part of a word if the count says so."""
    words = text.split()
    if len(words) != count and len(kept := re.findall(r"[^ \t]+", text)) == count:
        return kept
    return words
